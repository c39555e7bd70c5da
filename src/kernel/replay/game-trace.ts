// Converts a stored game to one record for each ply, for `game/replay.ts`. Moves and search results
// are read eight bytes at a time.

import {
  bit,
  BOARD,
  count,
  DOWN_LEFT,
  DOWN_RIGHT,
  squareOf,
  toHost,
  WHITE,
} from "../board/bitboard";
import { advanceGame, current } from "../board/game";
import { countLoneJumps, LONGER } from "../board/jumps";
import { Move, moveStack } from "../board/move";
import { countMoves, countsBySets } from "../board/move-count";
import { generateMoves, hasChoiceOfSteps } from "../board/moves";
import { pack } from "../eval/packed-positions";
import { isLegalStep } from "./written-moves";

const SPACE: u64 = 0x20;
const CROSS: u64 = 0x78;
const KING_IN_MEN = 3;

@unmanaged
export class TracedPly {
  /** These three bitboards have the layout that `pack` writes. */
  own: u64;
  enemy: u64;
  kings: u64;
  /** The moving engine's score, or NaN if it gave none. It is not set for opening moves. */
  score: f64;
  pieces: u8;
  /** White's lead in material, in men. */
  lead: i8;
  forced: bool;
  captures: bool;
  from: u8;
  to: u8;
}

/** The size of a `TracedPly`, rounded up so that each is aligned. */
const PLY_BYTES: usize = 40;

export function tracedPly(first: usize, ply: i32): TracedPly {
  return changetype<TracedPly>(first + usize(ply) * PLY_BYTES);
}

/** Reads the bitboard at `address` (`own`, `enemy` or `kings`), and converts it for TypeScript. */
export function squaresAt(address: usize): f64 {
  return toHost(load<u64>(address) & BOARD);
}

/** The search result for a move that was not forced. Values that the engine omitted are NaN. */
@unmanaged
class Choice {
  ply: f64;
  score: f64;
  depth: f64;
  timeMs: f64;
}

const played = new Move();

function material(pieces: u64): i32 {
  return count(pieces) + (KING_IN_MEN - 1) * count(pieces & current.kings);
}

/**
 * Finds the legal move from `played.from` to `played.to`, and sets `played.captured`. Returns the
 * number of all legal moves, or 0 if there is no such move or more than one.
 */
function findMove(): i32 {
  if (countsBySets() && (current.own & current.kings) === 0) {
    const jumps = countLoneJumps(current.own, current.enemy, current.empty);
    played.captured = bit((played.from + played.to) >> 1);
    const span = abs(played.from - played.to);
    const diagonal = span === 2 * DOWN_LEFT || span === 2 * DOWN_RIGHT;
    const isJump =
      (played.captured & current.enemy) !== 0 && (bit(played.to) & current.empty) !== 0;
    if (jumps !== LONGER && diagonal && isJump) return jumps;
  }
  const moves = generateMoves(current, moveStack);
  let fits = 0;
  for (let index = 0; index < moves; index++) {
    const same = moveStack.at(index).ends === played.ends;
    played.captured = select<u64>(moveStack.at(index).captured, played.captured, same);
    fits += i32(same);
  }
  return select<i32>(moves, 0, fits === 1);
}

/** Whether the second byte is a digit. The mask 0x50 separates digits from a space, `-` and `x`. */
function hasTwoDigits(text: u64): bool {
  return ((text >> 8) & 0x50) === 0x10;
}

function numberIn(text: u64): u32 {
  const first = u32(text & 15);
  return select<u32>(10 * first + u32((text >> 8) & 15), first, hasTwoDigits(text));
}

function bytesOfNumber(text: u64): u64 {
  return 1 + u64(hasTwoDigits(text));
}

/**
 * Plays ASCII text such as `32-28 19-23 28x19 `, with a space after each move. At `out` it writes a
 * `TracedPly` for each move, and then the last position. Returns the number of plies played. If a
 * move's start and end squares do not identify it, that move is recorded but not played, and the
 * result is `~plies`.
 */
export function traceMoves(start: usize, end: usize, out: usize): i32 {
  let plies = 0;
  for (let at = start; at < end; plies++) {
    const text = load<u64>(at);
    const sign = text >> (8 * bytesOfNumber(text));
    const rest = sign >> 8;
    const from = numberIn(text);
    const to = numberIn(rest);
    const whole = ((rest >> (8 * bytesOfNumber(rest))) & 0xff) === SPACE;
    at += usize(bytesOfNumber(text) + bytesOfNumber(rest) + 2);

    const ply = tracedPly(out, plies);
    pack(current, changetype<usize>(ply));
    const lead = material(current.own) - material(current.enemy);
    ply.pieces = u8(count(current.own | current.enemy));
    ply.lead = i8(select<i32>(lead, -lead, current.turn === WHITE));
    ply.forced = false;
    ply.from = u8(from);
    ply.to = u8(to);
    ply.captures = (sign & 0xff) === CROSS;
    if (!whole || max(from - 1, to - 1) >= 50) return ~plies;

    played.assign(squareOf(from), squareOf(to), 0);
    if ((current.own & bit(played.from)) === 0) return ~plies;
    if (ply.captures || !isLegalStep(played)) {
      const moves = findMove();
      if (moves === 0 || ply.captures !== (played.captured !== 0)) return ~plies;
      ply.forced = moves === 1;
    } else if (!hasChoiceOfSteps(current)) {
      ply.forced = countMoves(current, moveStack) === 1;
    }
    advanceGame(played);
  }
  pack(current, changetype<usize>(tracedPly(out, plies)));
  return plies;
}

const LAST_BYTES: u64 = 0x8080808080808080;

/** The byte length of the LEB128 number at the start of `bytes`. Stored numbers take at most 8. */
function lengthOf(bytes: u64): usize {
  return usize(ctz(~bytes & LAST_BYTES) >> 3) + 1;
}

function valueOf(bytes: u64): i64 {
  const last = ~bytes & LAST_BYTES;
  let bits = bytes & (last ^ (last - 1)) & ~LAST_BYTES;
  bits = (bits & 0x007f007f007f007f) | ((bits & 0x7f007f007f007f00) >> 1);
  bits = (bits & 0x00003fff00003fff) | ((bits & 0x3fff00003fff0000) >> 2);
  return i64((bits & 0x0fffffff) | ((bits >> 32) << 28));
}

/**
 * Decodes search results (see `game/searches.ts`) for the plies from `first` up to `plies`. Writes
 * a `Choice` for each move that was not forced, and returns their count. `elapsed` receives the
 * total milliseconds spent before each of these plies, and after the last ply.
 */
export function traceSearches(
  start: usize,
  end: usize,
  first: i32,
  plies: i32,
  traced: usize,
  choices: usize,
  elapsed: usize,
): i32 {
  let chosen: usize = 0;
  let totalMs: f64 = 0;
  let at = start;
  for (let ply = first; ply < plies; ply++) {
    store<f64>(elapsed + 8 * usize(ply), totalMs);
    const record = tracedPly(traced, ply);
    record.score = f64.NaN;
    if (at >= end) continue;
    const score = valueOf(load<u64>(at));
    at += lengthOf(load<u64>(at));
    const depth = valueOf(load<u64>(at));
    at += lengthOf(load<u64>(at));
    at += lengthOf(load<u64>(at));
    const timeMs = f64(valueOf(load<u64>(at))) / 1000;
    at += lengthOf(load<u64>(at));

    const choice = changetype<Choice>(choices + chosen * offsetof<Choice>());
    choice.ply = f64(ply);
    choice.score = given(((score - 1) >> 1) ^ -((score - 1) & 1), score);
    record.score = choice.score;
    choice.depth = given(depth - 1, depth);
    choice.timeMs = timeMs;
    totalMs += timeMs;
    chosen += usize(!record.forced);
  }
  store<f64>(elapsed + 8 * usize(plies), totalMs);
  return i32(chosen);
}

/**
 * Returns the value, or NaN if it was not stored. The `select` works on integer bit patterns,
 * because a `select` of floats compiles to a branch.
 */
function given(value: i64, stored: i64): f64 {
  return reinterpret<f64>(
    select<u64>(reinterpret<u64>(f64(value)), reinterpret<u64>(f64.NaN), stored !== 0),
  );
}
