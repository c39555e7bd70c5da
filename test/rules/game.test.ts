import { expect, test } from "vitest";
import { Game, makeFen, parseFen, parseMoveText } from "../../src/index.js";
import { resultOf } from "../../src/notation/pdn-tags.js";
import { seededRandom } from "../support/arbitrary.js";
import { casesOf } from "../support/data.js";
import { gameOf } from "../support/games.js";

test.for([...casesOf("play"), ...casesOf("fen-read")])("$id", ({ input, expect: expected }) => {
  const game = new Game(parseFen(input.fen));
  let refusal = {};
  for (const [index, text] of (input.moves ?? []).entries()) {
    try {
      game.play(parseMoveText(game.position, text));
    } catch (error) {
      refusal = { error: /is not legal/.test(error.message) && "illegal-move", ply: index + 1 };
    }
  }
  const outcome = game.outcome();
  expect({
    fen: makeFen(game.position),
    ...refusal,
    ...(outcome && { result: resultOf(outcome.winner) }),
  }).toEqual(expected);
});

test.for(casesOf("draw"))("$id", ({ input, expect: { firstDrawnAtPly } }) => {
  const after = (plies) => gameOf(input.fen, input.moves.slice(0, plies).join(" ")).outcome();
  expect(input.moves.findIndex((_, index) => after(index + 1) !== null) + 1).toBe(firstDrawnAtPly);
  expect(after(firstDrawnAtPly)).toEqual({ winner: null, reason: "25-move-rule" });
});

test("the first position counts towards a repetition, and the third occurrence draws", () => {
  const round = "47-42 4-9 42-47 9-4";
  const fen = "W:WK47,35,45:BK4,6,16";
  expect(gameOf(fen, `${round} 47-42 4-9 42-47`).outcome()).toBeNull();
  expect(gameOf(fen, `${round} ${round}`).outcome()).toEqual({
    winner: null,
    reason: "repetition",
  });
});

test("a win on the last ply that the 5-move rule allows stands", () => {
  const after = (moves) =>
    gameOf("B:WK50:BK1", `1-7 50-44 7-2 44-49 2-8 49-43 8-12 43-48 ${moves}`).outcome();
  expect(after("12-26 48-43")).toEqual({ winner: null, reason: "5-move-rule" });
  expect(after("12-34 48x25")).toEqual({ winner: "white", reason: "no-moves" });
});

test.for([
  ["breakthrough", "W:W7:B20", "7-1", { winner: "white", reason: "breakthrough" }],
  ["breakthrough", "W:W11:B7,8,20", "11x13", null],
  ["losing", "W:W28:B23", "28x19", { winner: "black", reason: "no-moves" }],
  ["losing", "W:W46:B37,41", "", { winner: "white", reason: "no-moves" }],
  ["frisian", "W:WK46:BK1", "46-41 1-7 41-47 7-2", { winner: null, reason: "2-move-rule" }],
  ["killer", "B:WK50:BK1", "1-7 50-44 7-2 44-49 2-8 49-43 8-3 43-48 3-26 48-43", null],
])("%s from %s after %s", ([variant, fen, moves, outcome]) => {
  expect(gameOf(fen, moves, variant).outcome()).toEqual(outcome);
});

test("a repetition is still found after thousands of king moves", () => {
  const game = gameOf("W:WK47,K48,K49:BK2,K3,K4", "", "losing");
  const random = seededRandom(3);
  const seen = new Set();
  for (let ply = 0; ply < 2046; ply++) {
    const fresh = game.position.legalMoves().filter((move) => {
      const next = game.position.play(move);
      return !seen.has(makeFen(next)) && next.legalMoves()[0].captures.length === 0;
    });
    const calm = fresh.filter(({ to }) => (game.position.turn === "white" ? to > 35 : to < 16));
    const choice = calm.length > 0 ? calm : fresh;
    game.play(choice[Math.floor(random() * choice.length)]);
    seen.add(makeFen(game.position));
  }
  expect(game.outcome()).toBeNull();
  const back = game.moves.slice(-2).map(({ from, to }) => ({ from: to, to: from, captures: [] }));
  const forth = game.moves.slice(-2);
  for (const move of [...back, ...forth, ...back]) game.play(move);
  expect(game.outcome()).toEqual({ winner: null, reason: "repetition" });
});

test.for(["frisian", "frysk"])("a repetition does not draw in %s", (variant) => {
  const round = "46-41 1-7 41-46 7-1 ";
  const game = gameOf("W:WK46,K50:BK1,K3", round.repeat(3), variant);
  expect(game.outcome()).toBeNull();
});

test.for([
  ["international", "W:WK47,35,45:BK4,6,16:H48:F70", "47-42 4-9", "25-move-rule"],
  ["killer", "W:WK50:BK1:H49:F70", "50-44", "25-move-rule"],
  ["international", "W:WK47,35,45:BK4:H29:F70", "35-30 4-9 47-42", "16-move-rule"],
  ["international", "W:WK50:BK1:H8:F70", "50-44 1-7", "5-move-rule"],
  ["frisian", "W:WK46,K50:BK1:H12:F70:+0+0", "46-41 1-7", "7-move-rule"],
])("in %s, %s is drawn after %s and no sooner", ([variant, fen, moves, reason]) => {
  expect(gameOf(fen, moves.replace(/ ?\S+$/, ""), variant).outcome()).toBeNull();
  expect(gameOf(fen, moves, variant).outcome()).toEqual({ winner: null, reason });
});

test("a man's move resets the draw counter of a FEN", () => {
  expect(gameOf("W:WK47,35,45:BK4,6,16:H49:F70", "35-30 4-9 47-42").outcome()).toBeNull();
});

test.for([
  ["+0+346", "", [35]],
  ["+0+3", "", [35]],
  ["+301+0", "", [35, 46]],
  ["+301+0", "35-30", [4]],
  ["+0+246", "46-41 1-6", [35]],
])(
  "in Frisian, with the king moves %s and after %j, the pieces on %j may move",
  ([runs, moves, from]) => {
    const { position } = gameOf(`W:WK46,35:BK1,4:H0:F9:${String(runs)}`, moves, "frisian");
    expect(new Set(position.legalMoves().map((move) => move.from))).toEqual(new Set(from));
  },
);
