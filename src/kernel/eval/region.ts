import { bit, mirrored, squareOf } from "../board/bitboard";

/** Some squares as White sees them, and their mirror image for Black. */
export class Region {
  white: u64 = 0;
  black: u64 = 0;

  add(number: i32): void {
    this.white |= bit(squareOf(number));
    this.black |= bit(mirrored(squareOf(number)));
  }

  /** Reads `white` or `black` by its offset in memory, which avoids a branch. */
  @inline of(colour: i32): u64 {
    return load<u64>(changetype<usize>(this) + usize(colour << 3));
  }
}

export function squares(numbers: i32[]): Region {
  const region = new Region();
  for (let index = 0; index < numbers.length; index++) region.add(numbers[index]);
  return region;
}

/** Whole rows, counted from a player's own back row, which is 0. */
export function rows(chosen: i32[]): Region {
  const region = new Region();
  for (let number = 1; number <= 50; number++) {
    if (chosen.includes((50 - number) / 5)) region.add(number);
  }
  return region;
}

/** Whole columns, counted from a player's left, which is 0. */
export function columns(chosen: i32[]): Region {
  const region = new Region();
  for (let number = 1; number <= 50; number++) {
    const row = (number - 1) / 5;
    if (chosen.includes(2 * ((number - 1) % 5) + 1 - (row & 1))) region.add(number);
  }
  return region;
}
