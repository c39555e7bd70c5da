// Computes a position's index in the endgame tablebase. There is a table for each combination of
// pieces. The board is rotated so that the side to move plays upwards. An index combines four sets
// of squares, one for each kind of piece. Indexes that put two pieces on one square are unused.

import {
  bit,
  BOARD,
  count,
  highest,
  lowest,
  mirrored,
  numberOf,
  squareOf,
  WHITE,
} from "../board/bitboard";
import { Position } from "../board/position";

export const MAX_PIECES = 5;

/** A man can stand on only 45 squares, because it becomes a king on the last row. */
const MAN_SQUARES = 45;
const KING_SQUARES = 50;

/** The first square on which a man of the side to move can stand, counted from 0. */
export const FIRST_OWN_MAN = 5;

const BINOMIALS = memory.data(MAX_PIECES * 64 * 4, 64);
const ORDINALS = memory.data(64, 64);

function binomial(squares: i32, pieces: i32): i32 {
  return load<i32>((pieces * 64 + squares) << 2, BINOMIALS);
}

/** Packs the numbers of own men, own kings, enemy men and enemy kings, in three bits each. */
export function materialOf(position: Position): i32 {
  const kings = position.kings;
  const own = count(position.own & ~kings) | (count(position.own & kings) << 3);
  return own | (count(position.enemy & ~kings) << 6) | (count(position.enemy & kings) << 9);
}

export function ownMen(material: i32): i32 {
  return material & 7;
}

export function ownKings(material: i32): i32 {
  return (material >> 3) & 7;
}

/** The same pieces with the other side to move. */
export function swapped(material: i32): i32 {
  return (material >> 6) | ((material & 63) << 6);
}

export function menPlacings(material: i32): i32 {
  return binomial(MAN_SQUARES, ownMen(material));
}

export function kingPlacings(material: i32): i32 {
  return binomial(KING_SQUARES, ownKings(material));
}

export function entriesOf(material: i32): i32 {
  const other = swapped(material);
  return menPlacings(other) * menPlacings(material) * kingPlacings(other) * kingPlacings(material);
}

/** The index of `pieces` among all sets of the same size that use only squares from `first` on. */
export function rankOf(pieces: u64, turn: i32, first: i32): i32 {
  let rank = 0;
  for (let taken = 1; pieces !== 0; taken++) {
    const square = turn === WHITE ? lowest(pieces) : highest(pieces);
    rank += binomial(
      i32(load<u8>(turn === WHITE ? square : mirrored(square), ORDINALS)) - first,
      taken,
    );
    pieces ^= bit(square);
  }
  return rank;
}

/** The inverse of `rankOf`, with White to move. */
export function setOfRank(rank: i32, pieces: i32, first: i32): u64 {
  let set: u64 = 0;
  for (let ordinal = KING_SQUARES - 1; pieces > 0; pieces--) {
    while (binomial(ordinal, pieces) > rank) ordinal--;
    rank -= binomial(ordinal, pieces);
    set |= bit(squareOf(ordinal + first + 1));
  }
  return set;
}

/** The mover's kings are the lowest part of the index, so a king move changes the index little. */
export function indexOf(own: u64, enemy: u64, kings: u64, turn: i32, material: i32): i32 {
  const men =
    rankOf(enemy & ~kings, turn, 0) * menPlacings(material) +
    rankOf(own & ~kings, turn, FIRST_OWN_MAN);
  const withEnemyKings = men * kingPlacings(swapped(material)) + rankOf(enemy & kings, turn, 0);
  return withEnemyKings * kingPlacings(material) + rankOf(own & kings, turn, 0);
}

for (let squares = 0; squares < 64; squares++) {
  store<i32>(squares << 2, 1, BINOMIALS);
  for (let pieces = 1; pieces < MAX_PIECES; pieces++) {
    const ways =
      squares === 0 ? 0 : binomial(squares - 1, pieces - 1) + binomial(squares - 1, pieces);
    store<i32>((pieces * 64 + squares) << 2, ways, BINOMIALS);
  }
  if ((BOARD & bit(squares)) !== 0) store<u8>(squares, numberOf(squares) - 1, ORDINALS);
}
