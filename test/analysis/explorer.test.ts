import { expect, test } from "vitest";
import { explorePosition } from "../../src/index.js";
import { clubSpace, TRANSPOSED } from "../archive/club.js";
import { workspace } from "../support/workspace.js";

const rowOf = ({ move = "all", games, whiteWins, draws, blackWins }) =>
  `${move} ${games}: ${whiteWins} ${draws} ${blackWins}`;

async function table({ db }, options = {}) {
  const exploration = await explorePosition({ db, ...options });
  return [...exploration.moves, exploration].map(rowOf);
}

test("it counts each move's results, whatever the order of the moves before", async () => {
  const space = await clubSpace();
  expect(await table(space)).toEqual([
    "32-28 3: 1 1 1",
    "31-26 1: 1 0 0",
    "31-27 1: 0 0 0",
    "all 5: 2 1 1",
  ]);
  const transposed = ["15-20 2: 2 0 0", "all 3: 2 1 0"];
  expect(await table(space, { fen: TRANSPOSED })).toEqual(transposed);
  expect(await table(space, { moves: "1. 31-26 20-25 2. 32-28" })).toEqual(transposed);
  expect(await table(space, { fen: TRANSPOSED, moves: "15-20" })).toEqual([
    "37-32 1: 1 0 0",
    "all 2: 2 0 0",
  ]);
  expect(await table(space, { engine: "Anna", colour: "black", moves: "32-28" })).toEqual([
    "19-23 1: 0 0 1",
    "all 1: 0 0 1",
  ]);
  expect(await table(space, { moves: "35-30" })).toEqual(["all 0: 0 0 0"]);

  const text = await space.succeed("explore club --moves 32-28");
  expect(text).toMatch(/^20-25 +2 +1 +1 +0 +75\.0%$/m);
  expect(await space.refusal("explore --moves 32-23")).toContain("32-23 is not legal");
});

test("it tells captures with the same ends apart, and counts a repetition once", async () => {
  const space = workspace();
  const [routes, kings] = ["W:WK47:B5,14,19,29,31,42", "W:WK47:BK3"];
  const games = [
    [routes, "47x38x24x13x36 2-0"],
    [routes, "47x38x20x9x36 5-10 0-2"],
    [routes, "47x38x20x9x36 1-1"],
    [kings, "47-42 3-9 42-47 9-3 47-41 1-1"],
  ];
  space.write("a.pdn", games.map(([fen, moves]) => `[FEN "${fen}"]\n1. ${moves}\n`).join("\n"));
  await space.succeed("import a.pdn");
  expect(await table(space, { fen: routes })).toEqual([
    "47x38x20x9x36 2: 0 1 1",
    "47x38x24x13x36 1: 1 0 0",
    "all 3: 1 1 1",
  ]);
  expect(await table(space, { fen: kings })).toEqual(["47-42 1: 0 1 0", "all 1: 0 1 0"]);
});

test("it takes every run of the latest variant, and names the games", async () => {
  const space = await clubSpace();
  space.write("a.pdn", `[FEN "${TRANSPOSED}"]\n1... 19-23 0-2\n`);
  await space.succeed("import a.pdn");
  const { runs, latest } = await explorePosition({ db: space.db, fen: TRANSPOSED });
  expect(runs).toEqual([
    { run: 2, games: 1 },
    { run: 1, games: 3 },
  ]);
  expect(latest.map(({ run, number, ply }) => [run, number, ply].join())).toEqual([
    "2,0,0",
    "1,2,3",
    "1,1,3",
    "1,0,3",
  ]);

  space.write("b.pdn", "1. 35-30 2-0\n");
  await space.succeed("import b.pdn --variant frisian");
  expect(await table(space)).toEqual(["35-30 1: 1 0 0", "all 1: 1 0 0"]);
  expect((await table(space, { variant: "international" })).at(-1)).toBe("all 5: 2 1 1");
});
