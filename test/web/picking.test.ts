import { expect, test } from "vitest";
import { boardView, gameOf } from "../../src/web/board-view.js";
import { NOTHING_PICKED, pick } from "../../src/web/client/board/picking.js";

const CIRCLE = "W:WK49:B11,12,25,33,43";

/** The move that the last square plays, or else the number of moves that are offered. */
function picked(fen, squares) {
  const { legal } = boardView(gameOf({ variant: "international", fen, moves: [] }));
  let picking = NOTHING_PICKED;
  for (const square of squares) {
    expect(picking).toHaveProperty("path");
    picking = pick(legal, picking, square, square === squares[0]);
  }
  return typeof picking === "string" ? picking : picking.rivals.length > 0 ? "asks" : "waits";
}

test.for([
  [CIRCLE, [49, 16], "asks"],
  [CIRCLE, [49, 16, 16], "49x16"],
  [CIRCLE, [49, 16, 7, 29, 47], "49x47"],
  [CIRCLE, [49, 38], "asks"],
  [CIRCLE, [49, 38, 29], "49x16"],
  [CIRCLE, [49, 47], "49x47"],
  [CIRCLE, [49, 49], "waits"],
  // A king that goes straight on may land anywhere between two of its victims.
  ["W:WK46:B14,37", [46, 23, 5], "46x5"],
  ["W:W32:B17,18,27,28", [32, 32], "32x32"],
  ["W:W32:B5", [32, 37], "32-37"],
])("in %s, the squares %j give %s", ([fen, squares, result]) => {
  expect(picked(fen, squares)).toBe(result);
});
