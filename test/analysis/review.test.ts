import { expect, test } from "vitest";
import { judgeGame } from "../../src/analysis/review/judge-game.js";
import { lossOf, markFor } from "../../src/analysis/review/marks.js";
import { withReview } from "../../src/analysis/review/notes.js";
import { makeLineText, parseMoveText } from "../../src/notation/move-text.js";
import { makeMovetext } from "../../src/notation/pdn-writer.js";
import { gameFrom } from "../../src/openings/opening.js";

test.for([
  [0, -30, undefined],
  [0, -31, "?!"],
  [0, -63, "?!"],
  [0, -64, "?"],
  [0, -103, "?"],
  [0, -104, "??"],
  [9990, 0, "??"],
  [9990, 9970, undefined],
  [800, 300, undefined],
  [-200, -9990, undefined],
])("going from %i to %i is marked %s", ([best, score, mark]) => {
  expect(markFor(best, score)).toBe(mark);
});

test("a loss is counted up to three men, and not for a forced move or in a decided game", () => {
  const moves = [
    { best: 20, score: -15 },
    { best: 9990, score: -9990 },
    { score: -50 },
    { best: 700, score: 300 },
    { best: -300, score: -9990 },
  ];
  expect(moves.map(lossOf)).toEqual([35, 600, undefined, undefined, undefined]);
});

/** Judges a game by a script: after these moves, this score for the side to move, and perhaps its choice. */
function judged(moves, script, { fen = null, book = 0 } = {}) {
  const search = async ({ start, moves: played, position }) => {
    expect(position.legalMoves().length).toBeGreaterThan(1);
    const [score, choice] = script[makeLineText(start, played).join(" ")] ?? [0];
    const move = choice === undefined ? position.legalMoves()[0] : parseMoveText(position, choice);
    return { score: score ?? 0, scored: score !== null, line: [move] };
  };
  return judgeGame(gameFrom(fen, moves.split(" "), "international"), book, search);
}

const marksOf = (judgements) =>
  judgements.flatMap((each, index) => (each?.line ? [[index + 1, each.line.split(" ")[0]]] : []));

test("a shot that the judge sees only at its end is traced to the move that allowed it", async () => {
  const shot = "32-28 18-23 37-32 23-29 34x23 17-22 28x17 19x26";
  const judgements = await judged(shot, {
    "32-28 18-23": [0, "37-32"],
    "32-28 18-23 38-32": [-5],
    "32-28 18-23 37-32 23-29": [100, "34x23"],
    "32-28 18-23 37-32 23-29 33x24": [200],
    [shot]: [-200],
  });
  expect(marksOf(judgements)).toEqual([[3, "38-32"]]);
  expect(judgements[2]).toMatchObject({ best: 5, score: -200 });
  expect(judgements[6]).toEqual({ score: -200 });
});

test("a choice of the judge's that fails on a second look is not given as the better move", async () => {
  const script = { "": [0, "31-26"], "32-28": [150], "31-26": [150], "34-30": [-3] };
  expect(marksOf(await judged("32-28", script))).toEqual([[1, "34-30"]]);
});

test("a slow drift adds up to no mistake", async () => {
  const moves = ["31-26", "20-25", "36-31", "15-20", "41-36", "10-15"];
  const drift = Array.from({ length: 7 }, (_, ply) => [
    moves.slice(0, ply).join(" "),
    [(ply % 2 === 0 ? -20 : 20) * ply, moves[ply]],
  ]);
  const judgements = await judged(moves.join(" "), Object.fromEntries(drift));
  expect(judgements.map(lossOf)).toEqual([0, 0, 0, 0, 0, 0]);
});

test("the book, and a position without a score, are not judged", async () => {
  const judgements = await judged("31-26 20-25 36-31", { "31-26 20-25": [null] }, { book: 1 });
  expect(judgements.map((each) => each?.best)).toEqual([undefined, undefined, undefined]);
});

test("the end of a game is scored by the rules", async () => {
  const fen = "W:W33:B23";
  const judgements = await judged("33-28 23x32", {}, { fen });
  expect(judgements).toEqual([{ score: -9998, best: -9998 }, { score: 9999 }]);
});

test("a review stands among a game's own notes, and replaces an earlier one", () => {
  const game = { fen: null, plies: 2 };
  const own = [
    [1, "!"],
    [1, "{usual}"],
    [2, "{the end}"],
  ];
  const review = (name, moves) => ({ name, limit: "depth=1", moves });
  const first = review("a}b", [
    { best: 0, score: -40, line: "33-28" },
    { best: 40, score: -9990, line: "18-23 38-32" },
  ]);
  const notes = withReview(game, own, first);
  expect(makeMovetext("32-28 19-23", notes, 0)).toBe(
    "{Reviewed by a)b at depth=1. Mean loss in men: White 0.40, Black 3.40.} " +
      "1. 32-28! {usual} {Dubious: from 0.00 to -0.40. 33-28 was better.} (1. 33-28) " +
      "1... 19-23?? {Blunder: from -0.40 to a win for White. 18-23 was better.} " +
      "(1... 18-23 2. 38-32) {the end}",
  );
  expect(withReview(game, notes, review("c", [{ best: 0, score: 0 }, null]))).toEqual([
    [0, "{Reviewed by c at depth=1. Mean loss in men: White 0.00, Black -.}"],
    ...own,
  ]);
});
