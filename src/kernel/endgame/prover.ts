// Depth-first proof-number search (df-pn), which explores where the opponent has the fewest
// replies. One side, the prover, has a goal: to win, or at least not to lose. Failing to find a
// proof proves nothing. The draw counters are part of a position's key, so there are no cycles, and
// a proof by one path holds for all paths. Repetition can be ignored, because a forced win never
// needs one.

import { count } from "../board/bitboard";
import { MAX_MOVES, MAX_PLY, MoveList, moveStack } from "../board/move";
import { countMoves } from "../board/move-count";
import { generateMoves } from "../board/moves";
import { play } from "../board/play";
import { Position } from "../board/position";
import { rules } from "../board/variant";
import { mix } from "../random";
import { aborted, enterNode } from "../search/budget";
import { DRAWN, isInTablebase, isWon, probeTablebase, probeWithDrawRules } from "./tablebase";

/** The proof and disproof numbers for the goal of the side to move. A value of 0 means solved. */
@unmanaged
class Estimate {
  proof: i32;
  disproof: i32;
  /** The length of the line in plies, once the position is solved. */
  plies: i32;
  /** The number of nodes searched for this entry. The table replaces the entry with the fewest. */
  work: i32;
}

const ESTIMATE_BYTES = offsetof<Estimate>();
const NEVER = 1 << 30;

/** The prover gives up on a line after this many consecutive king moves. */
const KING_PLIES = 50;

const SLOTS = 1 << 21;
const BUCKET = 4;

let keys: usize = 0;
let estimates: usize = 0;
/** An estimate for each move on the move stack. */
let children: usize = 0;

let prover = 0;
let drawSuffices = false;
let drawRules = true;
let tablePieces = 0;
/** Mixed into each key, so that different goals can share the table without clearing it. */
let salt: u64 = 0;

export function setGoal(side: i32, draw: bool, withDrawRules: bool, pieces: i32): void {
  prover = side;
  drawSuffices = draw;
  drawRules = withDrawRules;
  tablePieces = pieces;
  salt = mix(u64(1 + side + 2 * i32(draw) + 4 * i32(withDrawRules) + 8 * pieces));
  if (keys !== 0) return;
  keys = heap.alloc(SLOTS * 8);
  estimates = heap.alloc(SLOTS * ESTIMATE_BYTES);
  children = heap.alloc((MAX_PLY + 2) * MAX_MOVES * ESTIMATE_BYTES);
}

function keyOf(position: Position): u64 {
  const endingPlies = drawRules ? min(position.endingPlies, 255) : 255;
  const counters =
    (position.kingPlies << 24) | (endingPlies << 16) | (position.ownRun << 8) | position.enemyRun;
  const pieces = mix(mix((position.own << 1) | u64(position.turn)) + position.enemy);
  return mix(mix(pieces + position.kings) + u64(u32(counters)) + salt);
}

function stored(slot: i32): Estimate {
  return changetype<Estimate>(estimates + slot * ESTIMATE_BYTES);
}

/** Returns the slot that holds the key, or else the slot whose entry took the least work. */
function slotFor(key: u64): i32 {
  const first = i32(key) & (SLOTS - BUCKET);
  let cheapest = first;
  for (let slot = first; slot < first + BUCKET; slot++) {
    if (load<u64>(keys + slot * 8) === key) return slot;
    if (stored(slot).work < stored(cheapest).work) cheapest = slot;
  }
  return cheapest;
}

function copy(to: Estimate, from: Estimate): void {
  to.proof = from.proof;
  to.disproof = from.disproof;
  to.plies = from.plies;
  to.work = from.work;
}

function settle(estimate: Estimate, succeeds: bool, plies: i32): bool {
  estimate.proof = succeeds ? 0 : NEVER;
  estimate.disproof = succeeds ? NEVER : 0;
  estimate.plies = plies;
  return true;
}

/** Whether a draw is enough for the side to move. */
function contentWithDraw(position: Position): bool {
  return (position.turn === prover) === drawSuffices;
}

/**
 * Solves a position from the tablebase, and returns true if that succeeds. If a win is too slow for
 * the 25-move rule, it proves only that the winning side has at least a draw.
 */
function settledByTablebase(position: Position, estimate: Estimate): bool {
  const entry = drawRules ? probeWithDrawRules(position) : probeTablebase(position);
  if (entry === DRAWN) return settle(estimate, contentWithDraw(position), 0);
  const inTime = !drawRules || entry - 1 + position.kingPlies <= rules.kingPliesLimit;
  if (inTime || isWon(entry) === contentWithDraw(position))
    return settle(estimate, isWon(entry), entry - 1);
  estimate.proof = isWon(entry) ? entry : NEVER >> 8;
  estimate.disproof = isWon(entry) ? NEVER >> 8 : entry;
  return false;
}

function strength(pieces: u64, kings: u64): i32 {
  return count(pieces) + 2 * count(pieces & kings);
}

/**
 * Sets the initial proof numbers. The goal of the side to move is harder to disprove if that side
 * has many moves, and harder to prove if it is behind in material.
 */
function guess(position: Position, estimate: Estimate, moves: i32): void {
  const lead =
    moves < 2 || rules.inverted
      ? 0
      : strength(position.own, position.kings) - strength(position.enemy, position.kings);
  estimate.proof = lead < 0 ? 1 - 2 * lead : 1;
  estimate.disproof = lead > 0 ? moves * (1 + lead) * (1 + lead) : moves;
}

/** Sets a position's estimate without searching. Returns true if the position is solved. */
function examine(position: Position, estimate: Estimate, list: MoveList, ply: i32): bool {
  estimate.work = 0;
  const moves = countMoves(position, list);
  if (moves === 0) return settle(estimate, rules.inverted, 0);
  if (drawRules && (position.endingPlies <= 0 || position.kingPlies >= rules.kingPliesLimit)) {
    return settle(estimate, contentWithDraw(position), 0);
  }
  if (!isInTablebase(position, tablePieces)) guess(position, estimate, moves);
  else if (settledByTablebase(position, estimate)) return true;
  if (position.kingPlies >= KING_PLIES || ply >= MAX_PLY - 1)
    return settle(estimate, position.turn !== prover, 0);

  const key = keyOf(position);
  const slot = slotFor(key);
  if (load<u64>(keys + slot * 8) === key) copy(estimate, stored(slot));
  return estimate.proof === 0 || estimate.disproof === 0;
}

function childOf(list: MoveList, index: i32): Estimate {
  return changetype<Estimate>(
    children + (changetype<usize>(list.at(index)) - changetype<usize>(moveStack)),
  );
}

/** The second lowest disproof number among the child positions, from the last call of `gather`. */
let runnerUp = 0;

/** Computes a position's estimate from those of its moves, and returns the most promising move. */
function gather(estimate: Estimate, list: MoveList, length: i32): i32 {
  let best = 0;
  let disproof = 0;
  let longest = 0;
  runnerUp = NEVER;
  for (let index = 0; index < length; index++) {
    const child = childOf(list, index);
    const leader = childOf(list, best);
    const quicker = child.disproof === 0 && child.plies < leader.plies;
    if (index > 0) runnerUp = min(runnerUp, max(child.disproof, leader.disproof));
    if (child.disproof < leader.disproof || quicker) best = index;
    disproof = min(disproof + child.proof, NEVER - 1);
    longest = max(longest, child.plies);
  }
  estimate.proof = childOf(list, best).disproof;
  estimate.disproof = estimate.proof === 0 ? NEVER : disproof;
  estimate.plies = 1 + (estimate.proof === 0 ? childOf(list, best).plies : longest);
  return best;
}

/** Searches until the position's proof number or disproof number reaches its limit. */
function deepen(
  position: Position,
  estimate: Estimate,
  list: MoveList,
  proofLimit: i32,
  disproofLimit: i32,
  ply: i32,
): void {
  const length = generateMoves(position, list);
  const rest = list.after(length);
  for (let index = 0; index < length; index++) {
    enterNode();
    examine(play(position, list.at(index)), childOf(list, index), rest, ply + 1);
  }
  estimate.work += length;

  while (true) {
    const best = gather(estimate, list, length);
    if (aborted || estimate.proof >= proofLimit || estimate.disproof >= disproofLimit) break;
    const child = childOf(list, best);
    const workBefore = child.work;
    // The 1 + epsilon trick: a move is searched until it is clearly worse than the second best, so
    // that the search switches between moves less often.
    const threshold = min(proofLimit, runnerUp + (runnerUp >> 1) + 1);
    deepen(
      play(position, list.at(best)),
      child,
      rest,
      disproofLimit - estimate.disproof + child.proof,
      threshold,
      ply + 1,
    );
    estimate.work = min(estimate.work + child.work - workBefore, NEVER);
  }

  const key = keyOf(position);
  const slot = slotFor(key);
  store<u64>(keys + slot * 8, key);
  copy(stored(slot), estimate);
}

const root = changetype<Estimate>(memory.data(ESTIMATE_BYTES, 16));

const NO_PROOF = -1;

/** Returns the plies needed to reach the goal against the longest defence found, or `NO_PROOF`. */
export function prove(position: Position, searching: bool): i32 {
  if (!examine(position, root, moveStack, 0) && searching)
    deepen(position, root, moveStack, NEVER - 1, NEVER - 1, 0);
  return (position.turn === prover ? root.proof : root.disproof) === 0 ? root.plies : NO_PROOF;
}
