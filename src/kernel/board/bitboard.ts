// The board as 64-bit sets. Unused "ghost" bits (--) surround the 50 playing squares, so that a
// step in any direction is one shift, and a step off the board lands on a ghost.
//
//      square numbers                 bits
//
//      1   2   3   4   5         0   1   2   3   4  --
//    6   7   8   9  10         6   7   8   9  10  --  --
//     11  12  13  14  15        13  14  15  16  17  --
//   16  17  18  19  20        19  20  21  22  23  --  --
//     21  22  23  24  25        26  27  28  29  30  --
//   26  27  28  29  30        32  33  34  35  36  --  --
//     31  32  33  34  35        39  40  41  42  43  --
//   36  37  38  39  40        45  46  47  48  49  --  --
//     41  42  43  44  45        52  53  54  55  56  --
//   46  47  48  49  50        58  59  60  61  62
//
// Inside the kernel a "square" is a bit index. White moves towards bit 0.

export const WHITE: i32 = 0;
export const BLACK: i32 = 1;

// The bit shifts for one step towards the higher bits. Only Frisian captures use the last two.
export const DOWN_LEFT = 6;
export const DOWN_RIGHT = 7;
export const RIGHT = 1;
export const DOWN = 13;

const LAST_SQUARE = 62;
const ROW: u64 = 0b11111;
const TWO_ROWS: u64 = ROW | (ROW << 6);

export const BOARD: u64 =
  TWO_ROWS | (TWO_ROWS << 13) | (TWO_ROWS << 26) | (TWO_ROWS << 39) | (TWO_ROWS << 52);

export function bit(square: i32): u64 {
  return u64(1) << u64(square);
}

export function lowest(squares: u64): i32 {
  return i32(ctz(squares));
}

export function highest(squares: u64): i32 {
  return 63 - i32(clz(squares));
}

export function count(squares: u64): i32 {
  return i32(popcnt(squares));
}

export function crowningRow(colour: i32): u64 {
  return select<u64>(ROW, ROW << 58, colour === WHITE);
}

/** Moves every square one step in the direction in which `colour` advances. */
export function ahead(squares: u64, step: u64, colour: i32): u64 {
  return colour === WHITE ? squares >> step : squares << step;
}

export function behind(squares: u64, step: u64, colour: i32): u64 {
  return colour === WHITE ? squares << step : squares >> step;
}

export function neighbours(squares: u64): u64 {
  const below = (squares << DOWN_LEFT) | (squares << DOWN_RIGHT);
  return below | (squares >> DOWN_LEFT) | (squares >> DOWN_RIGHT);
}

/** The same square, seen from the other side of the board. */
export function mirrored(square: i32): i32 {
  return LAST_SQUARE - square;
}

function rowStart(row: i32): i32 {
  return (row >> 1) * DOWN + (row & 1) * DOWN_LEFT;
}

/** Converts a square number, 1 to 50, to its bit index. */
export function squareOf(number: i32): i32 {
  return rowStart((number - 1) / 5) + ((number - 1) % 5);
}

export function numberOf(square: i32): i32 {
  return count(BOARD & (bit(square) - 1)) + 1;
}

/**
 * Converts a set of squares from the format of the calling JavaScript code (the "host"). There, a
 * set is an integer stored in a double, and bit n - 1 of that integer stands for square n.
 */
export function fromHost(set: f64): u64 {
  const packed = u64(i64(set));
  let squares: u64 = 0;
  for (let row = 0; row < 10; row++) {
    squares |= ((packed >> u64(5 * row)) & ROW) << u64(rowStart(row));
  }
  return squares;
}

const EVEN_ROWS: u64 = ROW | (ROW << 13) | (ROW << 26) | (ROW << 39) | (ROW << 52);
const TEN_SQUARES: u64 = 0b1111111111;

/** Removes the unused bits between the rows, so that square n is bit n - 1. */
export function denseSet(squares: u64): u64 {
  const rowPairs = (squares & EVEN_ROWS) | ((squares & (EVEN_ROWS << 6)) >> 1);
  return (
    (rowPairs & TEN_SQUARES) |
    ((rowPairs >> 3) & (TEN_SQUARES << 10)) |
    ((rowPairs >> 6) & (TEN_SQUARES << 20)) |
    ((rowPairs >> 9) & (TEN_SQUARES << 30)) |
    ((rowPairs >> 12) & (TEN_SQUARES << 40))
  );
}

export function toHost(squares: u64): f64 {
  return f64(i64(denseSet(squares)));
}
