import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, makeFen, parseFen, Position } from "../../src/index.js";
import { perft } from "../../src/rules/position.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { states } from "../support/arbitrary.js";
import { casesOf } from "../support/data.js";
import { gameOf } from "../support/games.js";
import * as reference from "../support/reference-rules.js";

const names = (moves) => moves.map(reference.nameOf).toSorted();

test.for(VARIANTS)(
  "the kernel and the plain generator agree on %s moves and their effects",
  (variant) => {
    let longCaptures = 0;
    const agrees = (state) => {
      const position = parseFen(reference.fenOf(state), variant);
      const expected = reference.legalMoves(state);
      expect(names(position.legalMoves())).toEqual(names(expected));
      expect(expected.map((move) => makeFen(position.play(move)))).toEqual(
        expected.map((move) => reference.fenOf(reference.play(state, move))),
      );
      if (expected[0]?.captures.length >= 3) longCaptures++;
    };
    fc.assert(fc.property(states(variant), agrees), { seed: 1, numRuns: 3000 });
    expect(longCaptures).toBeGreaterThan(50);
  },
);

test.for(casesOf("legal-moves"))("$id", ({ input, expect: { moves } }) => {
  expect(names(parseFen(input.fen).legalMoves())).toEqual(names(moves));
});

test("playing a move leaves the position as it was", () => {
  const start = Position.start();
  const next = start.play({ from: 32, to: 28, captures: [] });
  expect([start.pieceAt(32), start.pieceAt(28)]).toEqual([{ colour: "white", king: false }, null]);
  expect([next.pieceAt(32), next.pieceAt(28), next.turn]).toEqual([
    null,
    { colour: "white", king: false },
    "black",
  ]);
  expect(start.legalMoves()).toHaveLength(9);
});

test("an illegal move or an unknown variant is refused", () => {
  expect(() => Position.start().play({ from: 32, to: 23, captures: [] })).toThrow(InputError);
  expect(() => Position.start("frisan")).toThrow('did you mean "frisian"?');
});

test("in Frisian a side with men may not move one king quietly four times running", () => {
  const moves = "50-44 5-10 44-49 10-15 49-43 15-20";
  const movers = (game) => [...new Set(game.position.legalMoves().map(({ from }) => from))];
  expect(movers(gameOf("W:W46,K50:B5", moves, "frisian"))).toEqual([46]);
  expect(movers(gameOf("W:WK50:B5", moves, "frisian"))).toEqual([43]);
});

test("positions carry the Frisian count of king moves as the kernel's own search does", () => {
  const leaves = (position, depth) =>
    depth === 1
      ? position.legalMoves().length
      : position
          .legalMoves()
          .reduce((sum, move) => sum + leaves(position.play(move), depth - 1), 0);
  const position = parseFen("W:W46,K50:B5", "frisian");
  expect(leaves(position, 7)).toBe(perft(position, 7));
});
