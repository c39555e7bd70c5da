/** A move is its start square, end square and captured pieces. The route is not stored. */
@unmanaged
export class Move {
  captured: u64;
  /** The start square times 64, plus the end square. */
  ends: i32;
  /** Pads a move to sixteen bytes. */
  padding: i32;

  @inline get from(): i32 {
    return this.ends >> 6;
  }

  @inline get to(): i32 {
    return this.ends & 63;
  }

  @inline assign(from: i32, to: i32, captured: u64): void {
    this.captured = captured;
    this.ends = (from << 6) | to;
  }

  @inline copy(other: Move): void {
    this.captured = other.captured;
    this.ends = other.ends;
  }
}

export const MOVE_BYTES: usize = offsetof<Move>();

/** A list of moves in memory. Each ply's list starts where the previous ply's list ends. */
@unmanaged
export class MoveList {
  @inline at(index: i32): Move {
    return changetype<Move>(changetype<usize>(this) + usize(index) * MOVE_BYTES);
  }

  @inline after(length: i32): MoveList {
    return changetype<MoveList>(this.at(length));
  }

  /** Moves the entry at `index` to the earlier place `rank`. The other moves keep their order. */
  promote(index: i32, rank: i32): void {
    const place = changetype<usize>(this.at(rank));
    const captured = this.at(index).captured;
    const ends = this.at(index).ends;
    memory.copy(place + MOVE_BYTES, place, usize(index - rank) * MOVE_BYTES);
    this.at(rank).captured = captured;
    this.at(rank).ends = ends;
  }
}

/**
 * A position has fewer than 200 quiet moves, but a composed one can have a few hundred captures.
 */
export const MAX_MOVES = 1024;
export const MAX_PLY = 128;

/** The size has 50% extra for the sort keys, which the search stores between the lists. */
export const MOVE_STACK_BYTES = (MAX_PLY + 2) * (MAX_MOVES + MAX_MOVES / 2) * i32(MOVE_BYTES);

export let moveStack = changetype<MoveList>(memory.data(MOVE_STACK_BYTES, 64));

export function placeMoveStack(address: usize): void {
  moveStack = changetype<MoveList>(address);
}
