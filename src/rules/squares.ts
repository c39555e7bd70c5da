/** A playing square by its usual number, 1 to 50. */
export type Square = number;

/** A set of squares, in which square n is bit n - 1. A JavaScript number holds 50 bits exactly. */
export type SquareSet = number;

const BITS = Float64Array.from({ length: 51 }, (_, square) => 2 ** (square - 1));
const LOW_SQUARES = 25;
const LOW_RANGE = 2 ** LOW_SQUARES;

export function setOf(squares: readonly Square[]): SquareSet {
  // A quiet move's captures are a frozen array, which V8 is slow to iterate.
  if (squares.length === 0) return 0;
  let set = 0;
  for (const square of squares) set += BITS[square] ?? 0;
  return set;
}

export function contains(set: SquareSet, square: Square): boolean {
  // `&` uses the low 32 bits of the integer part, so this also works for large numbers.
  return ((set / (BITS[square] ?? Infinity)) & 1) === 1;
}

export function squaresIn(set: SquareSet): Square[] {
  const squares: Square[] = [];
  for (
    let first = 0, rest = set;
    rest > 0;
    first += LOW_SQUARES, rest = Math.floor(rest / LOW_RANGE)
  ) {
    for (let bits = rest & (LOW_RANGE - 1); bits !== 0; bits &= bits - 1) {
      squares.push(first + 32 - Math.clz32(bits & -bits));
    }
  }
  return squares;
}

/** Rows and columns count from 0 at the top left, with White at the bottom. */
export function rowOf(square: Square): number {
  return Math.floor((square - 1) / 5);
}

export function columnOf(square: Square): number {
  return 2 * ((square - 1) % 5) + 1 - (rowOf(square) % 2);
}

export function squareAt(row: number, column: number): Square | undefined {
  const onBoard = row >= 0 && row < 10 && column >= 0 && column < 10;
  return onBoard && (row + column) % 2 === 1 ? 5 * row + Math.floor(column / 2) + 1 : undefined;
}
