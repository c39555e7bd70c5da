import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { runMatch } from "../../src/index.js";
import { localEngine } from "../support/local-engine.js";
import { workspace } from "../support/workspace.js";

const SHORT = {
  second: "random",
  pairs: 1,
  maxMoves: 6,
  book: "ballot",
  seed: 1,
  concurrency: 1,
};

test("the example module beats random", async () => {
  const report = await runMatch({
    first: "greedy:king=250",
    second: "random",
    pairs: 5,
    seed: 1,
    db: workspace().db,
  });
  expect(report.pairings[0]).toMatchObject({ forfeitedPairs: 0, losses: 0 });
  expect(report.pairings[0].wins).toBeGreaterThan(7);
});

test("a module's identity and its frozen copy take in the files that it imports", async () => {
  const space = workspace();
  space.write("package.json", '{ "type": "module" }');
  space.write("lib/pick.js", "export const pick = (moves) => moves[0];");
  const file = space.write(
    "src/mine.js",
    'import { pick } from "../lib/pick.js"; export default { think: (game) => ({ move: pick(game.position.legalMoves()) }) };',
  );
  const { identity } = await space.json("engine freeze src/mine.js v1");
  expect(localEngine(file).player.identity).toBe(identity);
  const { move } = await space.json("analyse --engine src/mine.js");

  space.write("lib/pick.js", "export const pick = (moves) => moves.at(-1);");
  expect(localEngine(file).player.identity).not.toBe(identity);
  expect((await space.json("analyse --engine v1")).move).toBe(move);
});

test.for([
  ["export default {", "", /mine\.mjs:1:16: Expected identifier but found end of file/],
  ['throw new Error("no data")', "", /it threw "no data"/],
  ["export default { think() {} }", ":king=1", /unknown option "king"/],
])("the module %j is refused before play", async ([source, changes, message]) => {
  const space = workspace();
  await expect(
    runMatch({ ...SHORT, first: space.write("mine.mjs", source) + changes, db: space.db }),
  ).rejects.toThrow(message);
});

test("a run resumes from where its own engine lay, though an earlier run had it elsewhere", async () => {
  const space = workspace();
  space.write(
    "a/first.mjs",
    "export default { think: (game) => ({ move: game.position.legalMoves()[0] }) };",
  );
  space.write("a/first.toml", 'protocol = "module"\nmodule = "first.mjs"');
  await space.succeed("match a/first.toml random --pairs 1");
  renameSync(space.path("a"), space.path("b"));
  await space.succeed("match b/first.toml random --pairs 1");
  expect(await space.json("resume --pairs 2")).toMatchObject({ run: 2, games: 4 });
});
