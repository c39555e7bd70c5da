import { expect, test } from "vitest";
import { analysePosition } from "../../src/index.js";
import { scriptedHub, startedPids } from "../support/engines.js";
import { workspace } from "../support/workspace.js";

const SHOT = "1. 33-28 18-22 2. 39-33";

/** White has a king against a king and four men. These moves return to the same position. */
const BEHIND = "W:WK50:BK1,2,3,4,5";
const THERE_AND_BACK = "50-44 1-7 44-50 7-1";

test("several lines come best first, and the first is the report's own", async () => {
  const report = await workspace().json([
    ..."analyse --engine classic --depth 10 --lines 3 --moves".split(" "),
    SHOT,
  ]);
  const { move, score, pv, lines } = report;
  expect(lines[0]).toEqual({ move, score, pv });
  expect(move).toBe("22-27");
  expect(lines.map((line) => Math.round(line.score / 100) + 0)).toEqual([2, 0, 0]);
  expect(lines.map((line) => line.pv[0])).toEqual(lines.map((line) => line.move));
});

test("the terminal lists no more lines than there are legal moves", async () => {
  const stdout = await workspace().succeed("analyse --engine classic --depth 2 --lines 64");
  const ranks = stdout.split("Rank")[1].match(/^ +\d+/gm);
  expect(ranks.map(Number)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test("the moves count for the rule of repetition", async () => {
  const options = { engine: "classic", fen: BEHIND, depth: 4 };
  expect((await analysePosition(options)).score).toBeLessThan(-100);
  expect(await analysePosition({ ...options, moves: THERE_AND_BACK })).toMatchObject({
    move: "50-44",
    score: 0,
    drawnBy: null,
  });
  const moves = `${THERE_AND_BACK} ${THERE_AND_BACK}`.split(" ");
  expect(await analysePosition({ ...options, moves })).toMatchObject({
    move: null,
    score: 0,
    lines: [],
    drawnBy: "repetition",
  });
});

test("a ply of a stored game has the game's variant and its earlier moves", async () => {
  const space = workspace();
  const repeated = `[FEN "${BEHIND}"] ${THERE_AND_BACK} 50-45 *`;
  space.write("games.pdn", `${repeated}\n\n[GameType "40"] [FEN "W:W32:B22"] *`);
  await space.succeed("import games.pdn --name club");
  const analysis = (words) => space.json(`analyse ${words} --engine classic --depth 4`);
  expect((await analysis("1/0/0 --ply 0")).score).toBeLessThan(-100);
  expect(await analysis("club/0/0 --ply 4")).toMatchObject({ move: "50-44", score: 0 });
  expect(await analysis("1/0/0 --ply 3 --moves 7-1")).toMatchObject({ move: "50-44", score: 0 });
  expect((await analysis("1/0/0")).score).toBeGreaterThan(100);
  // Only Frisian draughts has a capture along a file.
  const frisian = await analysePosition({ db: space.db, game: "1/0/1", engine: "classic" });
  expect(frisian.move).toBe("32x12");

  for (const [words, message] of [
    ["1/0/0 --ply 6", "game 1/0/0 ends at ply 5"],
    ["1/0/2", "no game 1/0/2"],
    ["club", "is not a game's id"],
    ["1/0/0 --fen W:W32:B22", "give either a stored game or --fen"],
    ["1/0/1 --variant killer", "is frisian"],
    ["--ply 1", "--ply needs a stored game"],
    ["--moves 32-26", "--moves: move 1: 32-26 is not legal"],
    ["--lines 65", "from 1 to 64"],
    ["--lines 2 --engine ladder:level=10", "finds only one line"],
  ])
    expect(await space.refusal(`analyse ${words}`)).toContain(message);
});

test("an external engine gives one line, and is not started for several", async () => {
  const space = workspace();
  const options = { engine: scriptedHub(space), fen: "W:W28:B23", depth: 1 };
  await expect(analysePosition({ ...options, lines: 2 })).rejects.toThrow("only one line");
  expect(startedPids(space)).toEqual([]);
  expect((await analysePosition(options)).lines).toMatchObject([{ move: "28x19", pv: ["28x19"] }]);
});
