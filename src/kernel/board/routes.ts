// Lists single jumps, which the calling JavaScript code joins into the route of a capture. A move
// holds only its start, end and captured pieces, but notation and display also need each landing
// square.

import { bit, DOWN, DOWN_LEFT, DOWN_RIGHT, lowest, RIGHT } from "./bitboard";
import { endsAfter, landingsBehind, victimsOfKing, victimsOfMan } from "./jumps";
import { MoveList } from "./move";
import { Position } from "./position";
import { axisBetween, stepOf } from "./rays";

/** Do not reorder: a stored capture is written with the first route found in this order. */
const DIRECTIONS: i32[] = [
  -DOWN_RIGHT,
  -DOWN_LEFT,
  DOWN_LEFT,
  DOWN_RIGHT,
  -DOWN,
  -RIGHT,
  RIGHT,
  DOWN,
];

/**
 * Lists the jumps over one of `targets` for the piece that started on `origin` and is now on
 * `square`, nearest landings first. With one target left, it lists only jumps that may end a
 * capture.
 */
export function listJumps(
  position: Position,
  origin: i32,
  square: i32,
  targets: u64,
  list: MoveList,
): i32 {
  const empty = position.empty | bit(origin);
  const flies = (position.kings & bit(origin)) !== 0;
  const isLast = (targets & (targets - 1)) === 0;
  const victims = flies
    ? victimsOfKing(square, targets, empty)
    : victimsOfMan(square, targets, empty);

  let length = 0;
  for (let direction = 0; direction < DIRECTIONS.length; direction++) {
    const step = DIRECTIONS[direction];
    for (let left = victims; left !== 0; left &= left - 1) {
      const victim = lowest(left);
      const axis = axisBetween(square, victim);
      if (step !== (victim > square ? stepOf(axis) : -stepOf(axis))) continue;
      let landings = flies ? landingsBehind(square, victim, axis, empty) : bit(victim + step);
      for (let landing = victim + step; landings !== 0; landing += step) {
        landings ^= bit(landing);
        if (!isLast || (endsAfter(victim, position.kings) & bit(landing)) !== 0)
          list.at(length++).assign(square, landing, bit(victim));
      }
    }
  }
  return length;
}
