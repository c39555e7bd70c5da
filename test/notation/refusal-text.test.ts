import { expect, test } from "vitest";
import { whyIllegal } from "../../src/notation/move-text.js";
import { gameFrom } from "../../src/openings/opening.js";

const THREE_KING_MOVES = "46-41 1-6 41-37 6-11 37-32 11-16";

// prettier-ignore
test.for([
  ["international", "W:W38,40:B5,12,22,32,34", "", "40x29", "must capture with 38x7; a capture must take the most, which is 3 men here, and this takes 1 man"],
  ["international", "W:W38,40:B5,12,22,32,34", "", "38x27", "which is 3 men here, and this takes 1 man"],
  ["international", "W:W38,40:B5,12,22,32,34", "", "40-35", "white must capture with 38x7"],
  ["international", "W:WK46,37:B5,22,28,31", "", "46x23", "white must capture with 37x26"],
  ["king-priority", "W:W28:B5,22,K23", "", "28x17", "which is 1 king here, and this takes 1 man"],
  ["killer", "W:WK46:B6,K28", "", "46x19", "46x23; in killer this capture may not end on 19"],
  ["frisian", "W:W6,K46:BK7,K47", "", "6x8", "of equal captures, one by a king comes first"],
  ["frisian", "W:WK46,50:B1,5", THREE_KING_MOVES, "32-38", "as many moves in a row as it may while its side has men"],
  ["international", "W:W32:B5", "", "32-37", "for white: the piece on 32 can go only to 27, 28"],
  ["international", "W:W41,46:B5", "", "46-37", "the piece on 46 cannot move"],
  ["international", "W:W41,46:B5", "", "46-41", "41 is not empty"],
  ["international", "B:W32:B5", "", "32-28", "there is no black piece on 32"],
  ["international", "B:W32:B5", "", "99-0", "there is no black piece on 99"],
])("in %s, %s %s: %s is refused with its reason", ([variant, fen, moves, move, ending]) => {
  const { position } = gameFrom(fen, moves.split(" ").filter(Boolean), variant);
  expect(whyIllegal(position, move).slice(-ending.length)).toBe(ending);
});
