// Retrograde analysis builds the two tablebases of one set of pieces, one for each side to move. A
// first pass scores each position by its exits: the captures and promotions, which lead to tables
// that are already built. Results then propagate backwards over quiet moves, shortest first. A
// position is won as soon as one move reaches a lost position, and lost once all its moves are
// known to reach won positions.

import {
  behind,
  bit,
  BLACK,
  BOARD,
  crowningRow,
  DOWN_LEFT,
  DOWN_RIGHT,
  lowest,
  WHITE,
} from "../board/bitboard";
import { generateCaptures } from "../board/captures";
import { MoveList, moveStack } from "../board/move";
import { countMoves } from "../board/move-count";
import { generateMoves } from "../board/moves";
import { play } from "../board/play";
import { Position } from "../board/position";
import { kingTargets } from "../board/rays";
import { stopRequested } from "../host";
import { DRAWN, isWon, probeTablebase, LOST_NOW } from "./tablebase";
import {
  entriesOf,
  FIRST_OWN_MAN,
  indexOf,
  kingPlacings,
  menPlacings,
  ownKings,
  ownMen,
  rankOf,
  setOfRank,
  swapped,
} from "./tablebase-index";

const LAST_ENTRY = 255;

/** Entries are scanned in blocks, and blocks that cannot contain the wanted value are skipped. */
const BLOCK_BITS = 9;

const BEFORE_CROWNING: u64 = crowningRow(WHITE) << DOWN_LEFT;

const position = changetype<Position>(memory.data(2 * i32(offsetof<Position>()), 64));

function allSets(placings: i32, pieces: i32, first: i32): usize {
  const sets = heap.alloc(placings * 8);
  for (let rank = 0; rank < placings; rank++)
    store<u64>(sets + rank * 8, setOfRank(rank, pieces, first));
  return sets;
}

function zeros(bytes: i32): usize {
  const address = heap.alloc(bytes);
  memory.fill(address, 0, bytes);
  return address;
}

class Table {
  readonly size: i32;
  readonly blocks: i32;
  readonly entries: usize;
  /**
   * For each position, the number of moves not yet known to lose. A stored loss is provisional
   * until this is 0.
   */
  readonly openMoves: usize;
  /** For each entry value and each block of entries, a flag: the block may contain that value. */
  readonly marks: usize;
  readonly ownMenSets: usize;
  readonly ownKingSets: usize;
  readonly enemyMenSets: usize;
  readonly enemyKingSets: usize;

  constructor(readonly material: i32) {
    const other = swapped(material);
    const size = entriesOf(material);
    const blocks = (size >> BLOCK_BITS) + 1;
    this.size = size;
    this.blocks = blocks;
    this.entries = zeros(blocks << BLOCK_BITS);
    this.openMoves = zeros(size);
    this.marks = zeros((LAST_ENTRY + 1) * blocks);
    this.ownMenSets = allSets(menPlacings(material), ownMen(material), FIRST_OWN_MAN);
    this.ownKingSets = allSets(kingPlacings(material), ownKings(material), 0);
    this.enemyMenSets = allSets(menPlacings(other), ownMen(other), 0);
    this.enemyKingSets = allSets(kingPlacings(other), ownKings(other), 0);
  }

  set(index: i32, entry: i32): void {
    if (entry > LAST_ENTRY) unreachable();
    store<u8>(this.entries + index, entry);
    store<u8>(this.marks + entry * this.blocks + (index >> BLOCK_BITS), 1);
  }

  /** Loads the position at `index`, with White to move. Returns false if the index is unused. */
  load(index: i32): bool {
    const kingRanks = u32(kingPlacings(this.material));
    const enemyKingRanks = u32(kingPlacings(swapped(this.material)));
    const manRanks = u32(menPlacings(this.material));
    const withoutOwnKings = u32(index) / kingRanks;
    const men = withoutOwnKings / enemyKingRanks;
    const enemyMenRank = men / manRanks;

    const kings = load<u64>(this.ownKingSets + (index - withoutOwnKings * kingRanks) * 8);
    const enemyKings = load<u64>(this.enemyKingSets + (withoutOwnKings - men * enemyKingRanks) * 8);
    const ownMenSet = load<u64>(this.ownMenSets + (men - enemyMenRank * manRanks) * 8);
    const enemyMenSet = load<u64>(this.enemyMenSets + enemyMenRank * 8);
    position.own = ownMenSet | kings;
    position.enemy = enemyMenSet | enemyKings;
    position.kings = kings | enemyKings;
    return (
      ((ownMenSet & kings) | (enemyMenSet & enemyKings) | (position.own & position.enemy)) === 0
    );
  }
}

/** Scores the loaded position by its captures and promotions, which lead to other tables. */
function judgeExits(table: Table, index: i32, list: MoveList, length: i32): void {
  let quickestWin = LAST_ENTRY + 1;
  let slowestLoss = LOST_NOW;
  let escapes = false;
  let staying = 0;
  for (let number = 0; number < length; number++) {
    const move = list.at(number);
    const crowns =
      (bit(move.to) & crowningRow(WHITE)) !== 0 && (bit(move.from) & position.kings) === 0;
    if (move.captured === 0 && !crowns) {
      staying++;
      continue;
    }
    const reply = probeTablebase(play(position, move));
    if (isWon(reply)) slowestLoss = max(slowestLoss, reply + 1);
    else escapes = true;
    if (reply !== DRAWN && !isWon(reply)) quickestWin = min(quickestWin, reply + 1);
  }

  store<u8>(table.openMoves + index, staying === 0 ? 0 : staying + i32(escapes));
  if (quickestWin <= LAST_ENTRY) table.set(index, quickestWin);
  else if (!escapes) table.set(index, slowestLoss);
}

function firstPass(table: Table): bool {
  for (let index = 0; index < table.size; index++) {
    if ((index & 0xffff) === 0 && stopRequested()) return false;
    if (!table.load(index)) continue;
    const captures = generateCaptures(position, moveStack);
    if (captures > 0) {
      judgeExits(table, index, moveStack, captures);
    } else if ((position.own & ~position.kings & BEFORE_CROWNING) !== 0) {
      judgeExits(table, index, moveStack, generateMoves(position, moveStack));
    } else {
      const moves = countMoves(position, moveStack);
      store<u8>(table.openMoves + index, moves);
      if (moves === 0) table.set(index, LOST_NOW);
    }
  }
  return true;
}

/**
 * Updates the position at `index`, which has a quiet move to a position with the result `entry`. A
 * position with a compulsory capture has no `openMoves`, and is skipped.
 */
function propagate(table: Table, index: i32, entry: i32): void {
  const openMoves = load<u8>(table.openMoves + index);
  if (openMoves === 0) return;
  const known = i32(load<u8>(table.entries + index));
  if (!isWon(entry)) {
    if (!isWon(known) || known > entry + 1) table.set(index, entry + 1);
    return;
  }
  store<u8>(table.openMoves + index, openMoves - 1);
  if (openMoves === 1) table.set(index, max(known, entry + 1));
}

/** Passes the loaded position's result to each position that leads to it by a quiet Black move. */
function retract(before: Table, entry: i32): void {
  const material = before.material;
  const empty = BOARD ^ (position.own | position.enemy);
  const men = position.enemy & ~position.kings;
  const kings = position.enemy & position.kings;
  const index = indexOf(position.enemy, position.own, position.kings, BLACK, material);

  const withoutKings = index - rankOf(kings, BLACK, 0);
  for (let left = kings; left !== 0; left &= left - 1) {
    const others = kings ^ (left & -left);
    for (let origins = kingTargets(lowest(left), empty); origins !== 0; origins &= origins - 1) {
      propagate(before, withoutKings + rankOf(others | (origins & -origins), BLACK, 0), entry);
    }
  }

  const stride = kingPlacings(material) * kingPlacings(swapped(material));
  const withoutMen = index - stride * rankOf(men, BLACK, FIRST_OWN_MAN);
  for (let left = men; left !== 0; left &= left - 1) {
    const man = left & -left;
    let origins = (behind(man, DOWN_LEFT, BLACK) | behind(man, DOWN_RIGHT, BLACK)) & empty;
    for (; origins !== 0; origins &= origins - 1) {
      propagate(
        before,
        withoutMen + stride * rankOf((men ^ man) | (origins & -origins), BLACK, FIRST_OWN_MAN),
        entry,
      );
    }
  }
}

function spread(table: Table, before: Table, entry: i32): bool {
  for (let block = 0; block < table.blocks; block++) {
    if (load<u8>(table.marks + entry * table.blocks + block) === 0) continue;
    if ((block & 63) === 0 && stopRequested()) return false;
    for (let index = block << BLOCK_BITS; index < (block + 1) << BLOCK_BITS; index++) {
      if (i32(load<u8>(table.entries + index)) !== entry) continue;
      if (!isWon(entry) && load<u8>(table.openMoves + index) !== 0) continue;
      table.load(index);
      retract(before, entry);
    }
  }
  return true;
}

/** A position marked as lost is a draw if some of its moves are still not proved to lose. */
function finish(table: Table): void {
  for (let index = 0; index < table.size; index++) {
    const onlyBound =
      !isWon(load<u8>(table.entries + index)) && load<u8>(table.openMoves + index) !== 0;
    if (onlyBound) store<u8>(table.entries + index, DRAWN);
  }
}

/** The addresses of the two tables last built: as requested, and with the other side to move. */
export let builtTable: usize = 0;
export let builtSwapped: usize = 0;

/**
 * Builds the two tables for `material`. Returns false if the calling JavaScript code asked to stop.
 * Call this only once per WebAssembly instance, because the memory is never freed.
 */
export function buildTables(material: i32): bool {
  const table = new Table(material);
  const other = swapped(material) === material ? table : new Table(swapped(material));
  position.turn = WHITE;

  if (!firstPass(table) || (other !== table && !firstPass(other))) return false;
  for (let entry = LOST_NOW; entry < LAST_ENTRY; entry++) {
    if (!spread(table, other, entry) || (other !== table && !spread(other, table, entry)))
      return false;
  }
  finish(table);
  finish(other);
  builtTable = table.entries;
  builtSwapped = other.entries;
  return true;
}
