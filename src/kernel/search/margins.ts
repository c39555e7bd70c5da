// The margins of the pruning techniques. A deeper search changes the score more when few pieces
// are left, and when one side is ahead, so the margins can grow with both.

import { count } from "../board/bitboard";
import { Position } from "../board/position";
import { MARGIN_ENDING, MARGIN_LEAD } from "./parameters";

const ALL_PIECES = 40;
const LARGEST_LEAD = 200;
/** The scale of an unchanged margin: 100 percent, times the 20 pieces of `MARGIN_ENDING`. */
const UNIT = 2000;

export function pruningMargin(perPly: i32, depth: i32, position: Position, beta: i32): i32 {
  const captured = max(0, ALL_PIECES - count(position.own | position.enemy));
  const lead = min(abs(beta), LARGEST_LEAD);
  const scale = UNIT + MARGIN_ENDING.value * captured + (MARGIN_LEAD.value * lead) / 5;
  return (perPly * depth * scale) / UNIT;
}
