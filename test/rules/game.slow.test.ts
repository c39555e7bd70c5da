import fc from "fast-check";
import { expect, test } from "vitest";
import { Game, parseFen } from "../../src/index.js";
import { seededRandom, states } from "../support/arbitrary.js";
import * as reference from "../support/reference-rules.js";

/** A move that leaves nothing to capture, if there is one, so that endings last. */
function cautiousMove(position, random) {
  const legal = position.legalMoves();
  const safe = legal.filter((move) => position.play(move).legalMoves()[0]?.captures.length === 0);
  const choice = safe.length > 0 && random() < 0.97 ? safe : legal;
  return choice[Math.floor(random() * choice.length)];
}

test("random endings end when and why the plainly written rules say", () => {
  const seen = new Set();
  const agrees = (start, seed) => {
    const random = seededRandom(seed);
    const game = new Game(parseFen(reference.fenOf(start)));
    const history = [start];
    while (game.outcome() === null) {
      expect(reference.outcomeOf(history)).toBeNull();
      const move = cautiousMove(game.position, random);
      game.play(move);
      history.push(reference.play(history.at(-1), move));
    }
    const { winner, reason } = game.outcome();
    expect(reference.outcomeOf(history)).toEqual({
      winner,
      reasons: expect.arrayContaining([reason]),
    });
    seen.add(reason);
  };
  const endings = states("international", { most: 6, kings: 7 });
  fc.assert(fc.property(endings, fc.integer(), agrees), { seed: 2, numRuns: 700 });
  expect(seen).toEqual(
    new Set(["no-moves", "repetition", "25-move-rule", "16-move-rule", "5-move-rule"]),
  );
});
