import { BOARD } from "./bitboard";
import { Outcome } from "./outcome";

/**
 * A position with its counters. Positions lie side by side in memory in the order in which they
 * arise, so a move is taken back by doing nothing, and a repetition is found by looking back.
 */
@unmanaged
export class Position {
  /** The pieces of the side to move. */
  own: u64;
  enemy: u64;
  kings: u64;
  turn: i32;
  /** Plies since the last capture or man move. */
  kingPlies: i32;
  /** Plies until a limit on small endings draws the game. */
  endingPlies: i32;
  /** The outcome when `endingPlies` reaches zero. */
  endingOutcome: Outcome;
  /** Frisian only: see `king-runs.ts`. */
  ownRun: i32;
  enemyRun: i32;

  @inline get empty(): u64 {
    return BOARD ^ (this.own | this.enemy);
  }

  @inline get next(): Position {
    return changetype<Position>(changetype<usize>(this) + offsetof<Position>());
  }

  @inline back(plies: i32): Position {
    return changetype<Position>(changetype<usize>(this) - usize(plies) * offsetof<Position>());
  }
}
