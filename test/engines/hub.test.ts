import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { unpackSearches } from "../../src/game/searches.js";
import { define } from "../support/engines.js";
import { workspace } from "../support/workspace.js";
import { MATCH, play } from "./hub-match.js";

test("lines are put together, and standard error is drained but never obeyed", async () => {
  const space = workspace();
  expect((await play(space, { on: { all: "untidy" } })).endings).toEqual({ "move-limit": 2 });
  const [{ searches }] = space.query("SELECT searches FROM games WHERE number = 1");
  expect(unpackSearches(searches)[0]).toMatchObject({ score: -125, depth: 7, nodes: 120 });
});

test.for([
  [{}, { options: { "tt-sise": 20 } }, {}, 'unknown option "tt-sise"; did you mean "tt-size"?'],
  [{}, { options: { "tt-size": 5 } }, {}, "tt-size: expected a whole number from 16 to 30"],
  [{}, { options: { book: 'a"\nquit' } }, {}, "cannot hold a quote or a line break"],
  [{}, { options: { variant: "bt" } }, {}, "does not fit a game of international"],
  [{}, {}, { variant: "killer" }, "does not offer killer"],
  [{ old: true }, {}, {}, "it speaks Hub 1"],
  [{}, { command: "./scan" }, {}, 'cannot start "./scan": no such file in'],
  [{}, { command: "true; touch pids" }, {}, 'cannot start "true; touch pids": no such file'],
  [{}, { files: ["gone"] }, {}, "files: cannot read"],
])(
  "a faulty definition is refused before play: %#",
  async ([script, settings, options, message]) => {
    const space = workspace();
    await expect(play(space, script, options, settings)).rejects.toThrow(message);
    expect(existsSync(space.db)).toBe(false);
  },
);

test("options are set before init, and a pondering engine is told of a hit or stopped", async () => {
  const space = workspace();
  const options = { pairs: 5, log: space.path("talk.log") };
  const report = await play(space, {}, options, { ponder: true, options: { "tt-size": 20 } });
  const sent = [...space.read("talk.log").matchAll(/#1 > (.*)/g)].map(([, line]) => line);
  expect(sent.slice(0, 5)).toEqual([
    "hub",
    "set-param name=variant value=normal",
    "set-param name=ponder value=true",
    "set-param name=tt-size value=20",
    "init",
  ]);
  const answers = sent.filter((_, index) => sent[index - 1] === "go ponder");
  expect([new Set(answers), report.endings]).toEqual([
    new Set(["ponder-hit", "stop"]),
    { "move-limit": 10 },
  ]);
});

test("with --pin an engine runs on one core", async (context) => {
  if (process.platform !== "linux") context.skip("the test of --pin needs Linux");
  const space = workspace();
  const script =
    "grep Cpus_allowed_list /proc/self/status >> cores; echo id name=sh; echo wait; echo ready; read a; read b";
  define(space, "mine", { protocol: "hub", command: "sh", args: ["-c", script], cwd: ".." });
  await space.run(`${MATCH} --pairs 1 --pin`);
  expect(space.read("cores").trim().split("\n").at(-1)).toMatch(/:\s+\d+$/);
});
