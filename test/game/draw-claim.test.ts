import { expect, test } from "vitest";
import { openTablebase } from "../../src/endgame/build.js";
import { Solver } from "../../src/endgame/solver.js";
import { EngineFault } from "../../src/engines/fault.js";
import { playGame } from "../../src/game/referee.js";
import { parseFen } from "../../src/notation/fen.js";
import { parseMoveText } from "../../src/notation/move-text.js";
import { Game } from "../../src/rules/game.js";

const tables = await openTablebase(4);

/** Black claims a draw once White, which scores itself `score`, has made `moves` moves. */
async function endingOf(game, { moves = 0, score = 500, drawClaims = true } = {}) {
  const claimAt = game.moves.length + Math.max(2 * moves - 1, 0);
  const think = ({ position, moves: played }) => {
    if (played.length === claimAt) throw new EngineFault("claimed-draw", "it claimed a draw");
    return { move: position.legalMoves()[0], score: position.turn === "white" ? score : 0 };
  };
  const side = { engine: { think }, identity: "", limit: { depth: 1 } };
  const adjudication = { resign: null, draw: null, maxMoves: 300, drawClaims };
  const record = await playGame({
    game,
    sides: { white: side, black: side },
    conditions: { timeMarginMs: 0, hangMs: 60_000, adjudication },
    claimSolver: () => new Solver(tables),
    stopRequested: () => false,
  });
  return record.ending;
}

const STANDS = { winner: null, reason: "claimed-draw" };
const FAILS = { winner: "white", reason: "unfounded-claim" };

test("the tables decide a claim within them", async () => {
  expect(await endingOf(new Game(parseFen("B:WK47,K48:BK3,K4")))).toMatchObject(STANDS);
  expect(await endingOf(new Game(parseFen("B:WK47,K48,K49:B5")))).toMatchObject(FAILS);
});

test("a claim stands if the next move could repeat a position for the third time", async () => {
  const game = new Game(parseFen("W:WK49,36,46:BK2,5,15"));
  for (const text of "49-44 2-8 44-49 8-2 49-44 2-8 44-49".split(" "))
    game.play(parseMoveText(game.position, text));
  expect(await endingOf(game)).toMatchObject(STANDS);
});

test.for([
  [{ moves: 3, score: 10 }, STANDS],
  [{ moves: 3, score: -200 }, STANDS],
  [{ moves: 3, score: 11 }, FAILS],
  [{ moves: 2, score: 0 }, FAILS],
  [
    { moves: 3, score: 0, drawClaims: false },
    { winner: "white", reason: "gave-up" },
  ],
])("beyond the tables, the opponent's scores decide: %j", async ([claim, ending]) => {
  expect(await endingOf(new Game(), claim)).toMatchObject(ending);
});
