import { expect, test } from "vitest";
import { Game, parseFen } from "../../src/index.js";
import { lastFenWithCounters } from "../../src/notation/fen-counters.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { boardView, gameOf } from "../../src/web/board-view.js";
import { seededRandom } from "../support/arbitrary.js";

test.for([
  ["international", "W:W31,K47:B6,K1:H30", "31-26", "B:W26,K47:BK1,6"],
  ["international", "W:W31,K48:B6,K1:H30", "48-43 1-7", "W:W31,K43:B6,K7:H32:F1"],
  ["international", "W:W36,37,K48:BK3", "37-32 3-8", "W:W32,36,K48:BK8:H2:F1"],
  ["frisian", "W:W46,K48:B5,K1:H0:F1:+0+148", "48-43", "B:WK43,46:BK1,5:H0:F1:+0+243"],
])("in %s, %s and %s lead to %s", ([variant, fen, line, expected]) => {
  const { fens, moves } = boardView(gameOf({ variant, fen, moves: line.split(" ") }));
  expect(lastFenWithCounters(variant, fens, moves)).toBe(expected);
});

const STARTS = [
  "W:WK47,K48:BK3",
  "B:WK47,K48,36:BK3:H11",
  "W:WK47,K48,K49:BK3",
  "W:WK47,K48:BK2,K3:H30",
  "B:WK47,K48,46:BK2,5:H42:F1:+202+148",
];

/** Plays until a rule other than repetition ends the game. It avoids captures, so that counts grow. */
function randomGame(start, random) {
  const game = new Game(start);
  while (game.moves.length < 40 && (game.outcome()?.reason ?? "repetition") === "repetition") {
    const legal = game.position.legalMoves();
    const pick = () => legal[Math.floor(random() * legal.length)];
    const isCalm = (move) => game.position.play(move).legalMoves()[0]?.captures.length === 0;
    game.play([pick(), pick()].find(isCalm) ?? pick());
  }
  return game;
}

test.for(VARIANTS.filter((variant) => variant !== "breakthrough"))(
  "in %s, the kernel continues a game from its FEN as it would have gone on",
  (variant) => {
    const random = seededRandom(1);
    for (const fen of [...STARTS, ...STARTS]) {
      const whole = randomGame(parseFen(fen, variant), random);
      const { fens, moves } = boardView(whole);
      for (let ply = 1; ply <= moves.length; ply += 2) {
        const counted = lastFenWithCounters(variant, fens, moves.slice(0, ply));
        const rest = new Game(parseFen(counted, variant));
        const { kingRuns } = new Game(whole.start).after(...moves.slice(0, ply)).position;
        expect(rest.position.kingRuns, counted).toBe(kingRuns);
        for (const move of moves.slice(ply)) {
          expect(rest.outcome()?.reason ?? "repetition", counted).toBe("repetition");
          rest.play(move);
        }
        expect(rest.outcome()?.winner, counted).toBe(whole.outcome()?.winner);
      }
    }
  },
);
