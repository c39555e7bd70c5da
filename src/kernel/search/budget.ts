// Time management and node limits: how long a search may go on, unless a stop is requested.

import { count } from "../board/bitboard";
import { Position } from "../board/position";
import { now, stopRequested } from "../host";
import { integer } from "../option";

const MOVES_AHEAD = integer(
  "movesAhead",
  36,
  2,
  200,
  "time management: moves that the clock is shared between on a full board; a third as many on an empty one",
);
const OVERRUN = integer(
  "overrun",
  400,
  100,
  1000,
  "time management: hard limit for a move, in % of its share",
);
const UNSETTLED = integer(
  "unsettledTime",
  0,
  0,
  300,
  "time management: % more time for each recent change of the best move",
);
const EFFORT = integer(
  "effortTime",
  0,
  0,
  190,
  "time management: up to half this % less time if one move takes most nodes, and more if it takes few",
);
const RESERVE = integer(
  "reserveMs",
  20,
  0,
  10000,
  "time management: move overhead, left untouched on the clock",
);

/** The number of nodes between clock checks, which is about a fifth of a millisecond. */
const POLL_NODES = 2048;
const TYPICAL_NODES_PER_MS = 10000;

/**
 * No new depth starts after this fraction of the move's time, because each depth takes about as
 * long as all earlier depths together.
 */
const LAST_START = 0.6;

export let aborted = false;

let nodeLimit: f64 = Infinity;
let startMs: f64 = 0;
let shareMs: f64 = Infinity;
let deadlineMs: f64 = Infinity;

// Nodes are counted in batches, so that each node only has to check one small counter.
let nodesBeforeBatch: f64 = 0;
let batchSize = 0;
let batchLeft = 0;
let enforced = false;

export function openBudget(nodes: f64, moveMs: f64): void {
  aborted = false;
  enforced = false;
  nodeLimit = nodes;
  shareMs = Infinity;
  deadlineMs = moveMs;
  startMs = moveMs < Infinity ? now() : 0;
  nodesBeforeBatch = 0;
  batchSize = 0;
  batchLeft = 0;
}

/** Plans the time for a move. The increment comes after the move, so the hard cap excludes it. */
export function shareClock(position: Position, clockMs: f64, incrementMs: f64, moves: i32): void {
  const usableMs = max(clockMs - RESERVE.value, clockMs / 10);
  const pieces = count(position.own | position.enemy);
  const expected = max(1, (MOVES_AHEAD.value * (20 + pieces)) / 60);
  const movesLeft = moves > 0 ? min(moves, expected) : expected;

  startMs = now();
  shareMs = usableMs / movesLeft + incrementMs;
  const ceilingMs = usableMs * (moves === 1 ? 0.9 : 0.5);
  deadlineMs = min(deadlineMs, min((shareMs * OVERRUN.value) / 100, ceilingMs));
}

export function expectedNodes(): f64 {
  return min(nodeLimit, min(shareMs, deadlineMs) * TYPICAL_NODES_PER_MS);
}

export function nodesSearched(): f64 {
  return nodesBeforeBatch + f64(batchSize - batchLeft);
}

function startBatch(): void {
  nodesBeforeBatch = nodesSearched();
  const allowed = enforced ? max<f64>(nodeLimit - nodesBeforeBatch, 0) : Infinity;
  batchSize = i32(min<f64>(allowed, POLL_NODES));
  batchLeft = batchSize;
}

/**
 * Starts enforcing the limits. They do not apply during the first depth, because there is no move
 * to play yet.
 */
export function enforceBudget(): void {
  enforced = true;
  startBatch();
}

function poll(): void {
  startBatch();
  if (!enforced) return;
  const late = deadlineMs < Infinity && now() - startMs >= deadlineMs;
  if (batchSize === 0 || late || stopRequested()) aborted = true;
}

/** Counts a node. Returns false if the search must stop instead. */
export function enterNode(): bool {
  if (batchLeft === 0) {
    poll();
    if (aborted) return false;
  }
  batchLeft--;
  return true;
}

/** The `effort` that leaves a move's time unchanged. */
export const USUAL_EFFORT = 0.5;

/**
 * `changes` counts how often the best move changed. The count is halved at each new depth. `effort`
 * is the first move's share of the last depth's nodes. It is high if the others are easy to refute.
 */
export function hasTimeForAnotherDepth(changes: f64, effort: f64): bool {
  const unsettled = 1 + (changes * UNSETTLED.value) / 100;
  const stretch = unsettled * (1 + ((USUAL_EFFORT - effort) * EFFORT.value) / 100);
  return shareMs === Infinity || now() - startMs < min(shareMs * stretch * LAST_START, deadlineMs);
}
