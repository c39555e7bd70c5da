import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, makeFen, parseFen } from "../../src/index.js";
import { states } from "../support/arbitrary.js";
import { casesOf } from "../support/data.js";
import { fenOf } from "../support/reference-rules.js";

test("a FEN survives a round trip, and puts each piece on its square", () => {
  const survives = (state) => {
    const position = parseFen(fenOf(state));
    expect(makeFen(position)).toBe(fenOf(state));
    const squares = Array.from({ length: 50 }, (_, index) => index + 1);
    expect(squares.map((square) => position.pieceAt(square))).toEqual(
      squares.map((square) => state.pieces.get(square) ?? null),
    );
  };
  fc.assert(fc.property(states("international", { fewest: 0, most: 40 }), survives), {
    seed: 3,
    numRuns: 1000,
  });
});

test.for([
  "B:BK5,1-3:WK46-47,28",
  "B:W28,K46,K47:B01,02,03,K05.",
  " b : w28, k46, k47 :\nb1, 2, 3, k5 ",
  "B:W28,K46,K47,:B1,2,3,K5:H0:F12",
  "B:W28,K46,K47:B1,2,3,K5:H0:F12:+0+0",
  "B:W28,K46,K47:B1,2,3,K5:+146+0",
  "B:W28,K46,K47:B1,2,3,K5:",
  '[FEN "B:W28,K46,K47:B1,2,3,K5"]',
  `BbbbeB${"e".repeat(22)}w${"e".repeat(17)}WWeee`,
])("%j is read as the clean form", (fen) => {
  expect(makeFen(parseFen(fen))).toBe("B:W28,K46,K47:B1,2,3,K5");
});

test.for(casesOf("fen-reject").flatMap(({ input }) => input.fens))("%s is refused", (fen) => {
  expect(() => parseFen(fen)).toThrow(InputError);
});

test.for([
  ["W:W31,51:B7", "square 51 is not from 1 to 50"],
  ["W:W28:B28", "square 28 is listed twice"],
  ["W:W3:B18", "a white man cannot stand on 3"],
  ["W", "three fields"],
  ["W:W31:B1 2", "a comma between squares"],
  ["W:W31,G27:B1", "G27 is a piece being taken"],
  ["X:W31:B1", "side to move"],
  ["W:W31:W32", "two lists"],
  ["W:W40-31:B1", "runs backwards"],
  ["W:W1-99999999999:B1", "not from 1 to 50"],
  ["W:W21-50:B1", "more than 20 pieces"],
])("the complaint about %s names the cause", ([fen, cause]) => {
  expect(() => parseFen(fen)).toThrow(cause);
});

test.for([
  ["W:WK31", "W:WK31:B"],
  ["W:B7.", "W:W:B7"],
])("%s, with one list, leaves the other side no pieces", ([fen, clean]) => {
  expect(makeFen(parseFen(fen))).toBe(clean);
});
