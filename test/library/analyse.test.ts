import { expect, test } from "vitest";
import { analysePosition } from "../../src/index.js";
import { scriptedHub, startedPids, strays } from "../support/engines.js";
import { until, workspace } from "../support/workspace.js";

/** 28x19 is forced, and takes Black's last piece. */
const WIN_IN_ONE = "W:W28:B23";

test("a built-in engine reports each depth, and then its best line", async () => {
  const depths = [];
  const onProgress = ({ depth }) => depths.push(depth);
  const report = await analysePosition({ engine: "classic", depth: 3, onProgress });
  expect(depths).toEqual([1, 2, 3]);
  expect(report).toMatchObject({ depth: 3, move: report.pv[0] });
  expect(await analysePosition({ engine: "classic", fen: WIN_IN_ONE, depth: 3 })).toMatchObject({
    move: "28x19",
    score: 9999,
  });
});

test("what an engine does not report is null", async () => {
  expect(await analysePosition({ engine: "random", depth: 1 })).toMatchObject({
    move: expect.any(String),
    score: null,
    depth: null,
    nodes: null,
  });
});

test("an engine's own limit overrides the one given, with a warning", async () => {
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  const { depth } = await analysePosition({
    engine: "material:depth=2,name=m",
    depth: 5,
    onWarning,
  });
  expect([depth, warnings]).toEqual([
    2,
    ["depth has no effect on m, which has a limit of its own"],
  ]);
});

test("a signal ends a search that would not end by itself", async () => {
  const stop = new AbortController();
  const onProgress = () => stop.abort("enough");
  const search = analysePosition({ engine: "classic", depth: 99, signal: stop.signal, onProgress });
  await expect(search).rejects.toBe("enough");
});

test("an external engine is started, asked, and ended, also by a signal", async () => {
  const space = workspace();
  const engine = scriptedHub(space);
  expect((await analysePosition({ engine, fen: WIN_IN_ONE, depth: 1 })).pv).toEqual(["28x19"]);

  const stop = new AbortController();
  const search = analysePosition({
    engine: scriptedHub(space, { on: { all: "hang" } }),
    signal: stop.signal,
  });
  await until(() => startedPids(space).length === 2);
  stop.abort("enough");
  await expect(search).rejects.toBe("enough");
  expect(strays(space)).toEqual([]);
});

test("bad options are named", async () => {
  await expect(analysePosition({ depth: 0 })).rejects.toThrow(/^depth: expected a whole number/);
  await expect(analysePosition({ engine: "clasic" })).rejects.toThrow('did you mean "classic"');
});
