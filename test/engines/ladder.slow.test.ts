// Published ratings depend on the ladder, so never update what this file pins. If a test here fails,
// a change has altered how a level plays, and that change is wrong.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import {
  LADDER_BOOK,
  LADDER_LEVELS,
  ladderLevel,
  ladderRatings,
} from "../../src/engines/ladder.js";
import { shippedBookFile } from "../../src/openings/find-book.js";
import { contentHash } from "../../src/system/content-hash.js";
import { workspace } from "../support/workspace.js";

const LEVELS = Array.from({ length: LADDER_LEVELS }, (_, index) => index + 1);

/** For each level: the start of its identity, and of the hash of its moves in two short games. */
const PINNED = [
  "ceef125e8e40 7663208a7909",
  "06eb5e6f610a 28d84c876057",
  "4e4118e77225 73687d8a303d",
  "96957f79cc22 584c05f4d283",
  "681e5b3c349f da79c81bda06",
  "d360d5c61fad a7ab73feb5e6",
  "abc94523c020 7aad708ba4f0",
  "caa196903bdf a36168e37325",
  "84e1fbe1162c 88a071b03cba",
  "048a2f1bc948 8a3ac2f4cf00",
  "82d354518a7f 5ebc43a52903",
  "17652656bc7f 297baf33aedc",
  "6fcfe7bcfe35 10c5353b2fb4",
  "98f415e84869 c2dec5210985",
  "ce75200d9e86 0a7a40ace1f3",
  "2e88ce67fe22 ccf1e8a349de",
  "5598de2445fa cc8cc3c1129d",
  "7b88e709a5bc 1daf0e86bdeb",
  "56037dcff533 7de050a9d57a",
  "47dfdfe5fca9 7630d4b7daa0",
];

test("each level keeps its identity and its moves, whatever the run's limit", async () => {
  const space = workspace();
  const levels = LEVELS.map((level) => `ladder:level=${level}`).join(" ");
  const { players } = await space.json(
    `gauntlet ladder:level=8,name=probe ${levels} --depth 1 --pairs 1 --max-moves 20 --book ${LADDER_BOOK} --seed 1 --concurrency 1`,
  );
  const games = space.countedGames();
  const found = LEVELS.map((level) => {
    const moves = games.filter(({ pairing }) => pairing === level - 1).map((game) => game.moves);
    return `${players[level].identity.slice(0, 12)} ${contentHash(moves.join()).slice(0, 12)}`;
  });
  expect(found).toEqual(PINNED);
  expect(players.at(-1)).toMatchObject({
    limit: "nodes=1000000",
    definition: { options: { threads: 1 } },
  });
});

test("levels play whole games the same way, with their kings and the rules for draws", async () => {
  const space = workspace();
  const { endings } = await space.json(
    `match ladder:level=9 ladder:level=10 --tc 0.001 --pairs 15 --book ${LADDER_BOOK} --seed 1 --concurrency 1`,
  );
  const games = space.countedGames().map(({ moves, result }) => `${moves} ${result}`);
  expect({ endings, games: contentHash(games.join()).slice(0, 12) }).toEqual({
    endings: { "16-move-rule": 1, "5-move-rule": 2, "no-moves": 27 },
    games: "821bb6efd3a8",
  });
});

test("the book of rated games stays the same", () => {
  const book = gunzipSync(readFileSync(shippedBookFile(LADDER_BOOK)));
  expect(contentHash(book).slice(0, 12)).toBe("891d069a2671");
});

test("the ratings are those of today's levels, and follow from the stored results", () => {
  const rows = ladderRatings();
  expect(rows.map(({ level, identity }) => [level, identity])).toEqual(
    LEVELS.map((level) => [level, ladderLevel(level).player.identity]),
  );
  expect(rows[0].rating).toBe(0);
  let sum = 0;
  for (const { pentanomial, rating } of rows.slice(1)) {
    const pairs = pentanomial.reduce((a, b) => a + b);
    const score = pentanomial.reduce((total, count, cell) => total + count * cell, 0) / (4 * pairs);
    const gap = 400 * Math.log10(score / (1 - score));
    // Every engine on the ladder then has an opponent within 125 Elo.
    expect(gap).toBeGreaterThan(50);
    expect(gap).toBeLessThan(250);
    sum += gap;
    expect(Math.abs(rating - sum)).toBeLessThan(0.6);
  }
});

test.for([
  ["level=0", "from 1 to 20, not 0"],
  ["level=21", "from 1 to 20, not 21"],
  ["level=3,threads=2", 'only level and name, not "threads"'],
  ["level=3,nodes=5", 'only level and name, not "nodes"'],
])("ladder:%s is refused", async ([changes, message]) => {
  expect(await workspace().refusal(`match random ladder:${changes}`)).toContain(message);
});
