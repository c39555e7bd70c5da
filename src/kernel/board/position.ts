import { BOARD } from "./bitboard";
import { Outcome } from "./outcome";

/**
 * A position with its draw counters. Successive positions are adjacent in memory, so no move needs
 * to be undone, and earlier positions are available for detecting repetitions.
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
  /** The plies left until the game is drawn by an endgame limit, such as the 5- or 16-move rule. */
  endingPlies: i32;
  /** The outcome when `endingPlies` reaches zero. */
  endingOutcome: Outcome;
  /** Frisian only: each side's count of consecutive moves by one king. See `king-runs.ts`. */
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
