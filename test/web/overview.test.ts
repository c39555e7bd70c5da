import { expect, test } from "vitest";
import { decidedByBook, levelPairs } from "../../src/results/level-pairs.js";
import { verdictOf } from "../../src/web/overview.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

/** From the pairs that were lost twice, lost once, drawn twice, shared, won once and won twice. */
function counts([ll, ld, dd, wl, wd, ww]) {
  const pentanomial = [ll, ld, dd + wl, wd, ww];
  return { wins: wl + wd + 2 * ww, losses: 2 * ll + ld + wl, pentanomial };
}

test("level pairs are split by the counts alone", () => {
  expect(levelPairs(counts([2, 3, 5, 7, 11, 13]))).toEqual({ twoDraws: 5, winEach: 7 });
});

test.for([
  ["one colour nearly always wins", [1, 10, 5, 70, 12, 2], "pairs"],
  ["wins are few, and mostly shared", [0, 10, 100, 30, 10, 0], "wins"],
  ["games are tossed coins", [240, 0, 0, 520, 0, 240], undefined],
  ["the pairs are too few", [0, 0, 0, 9, 0, 0], undefined],
  ["most wins stand alone", [0, 50, 100, 30, 50, 0], undefined],
  ["all is drawn", [0, 0, 100, 0, 0, 0], undefined],
])("the book's part when %s", ([, pairs, decided]) => {
  expect(decidedByBook(counts(pairs))).toBe(decided);
});

test.for([
  [{ pairs: 20 }, 0, "Stronger", /^A is stronger/],
  [{ pairs: 20 }, 1, "Weaker", /^A is weaker/],
  [{ pairs: 2 }, null, "Undecided", /^These games do not show/],
  [{ kind: "round-robin", engines: 3, pairs: 1 }, 1, "B wins", /^with 100.0%, ahead of/],
  [{ kind: "round-robin", engines: 3, pairs: 1 }, null, "", /^$/],
  [{ kind: "gauntlet", engines: 3, pairs: 1 }, 0, "", /^$/],
])("a run of %j that seat %s wins is headed %j", async ([choices, seat, headline, text]) => {
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: Object.values(game.seats).includes(seat) ? seat : null }),
  );
  const report = await stagedRun(workspace().db, choices, executor);
  expect(verdictOf(report)).toMatchObject({ headline, text: expect.stringMatching(text) });
});
