// The exports of the "rules kernel", a WebAssembly module with all of an engine's kernel, plus the
// code that replays stored games, solves endgames and trains evaluations. This module is not stored
// with runs and affects no engine's hash, so it may change freely.

// This comes first so that the options have the same indices as in an engine's kernel.
export * from "./index";

import { fromHost, squareOf } from "./board/bitboard";
import { current } from "./board/game";
import { moveStack } from "./board/move";
import { countLeaves } from "./board/perft";
import { listJumps } from "./board/routes";
import { prove } from "./endgame/prover";
import { builtSwapped, builtTable } from "./endgame/retrograde";
import {
  isInTablebase,
  probeTablebase,
  probeWithDrawRules,
  NOT_IN_TABLEBASE,
} from "./endgame/tablebase";
import { entriesOf } from "./endgame/tablebase-index";
import { selectList } from "./listed-moves";
import { enforceBudget, openBudget } from "./search/budget";

export { squaresAt, traceMoves, traceSearches } from "./replay/game-trace";
export { playBetween, playWritten, writtenEnd } from "./replay/written-moves";
export { addLoss } from "./training/loss";
export { openBatch } from "./training/network/batch";
export { storeNetwork } from "./training/network/parameters";
export {
  beginTraining,
  closeBatch,
  networkLoss,
  shuffleExamples,
  trainingParts,
  trainingStages,
  trainPart,
} from "./training/network/trainer";
export { isQuietAt, writeRecords } from "./training/records";

/** Allocates memory for the TypeScript caller's arrays. The memory is never freed. */
export function allocate(bytes: i32): usize {
  return heap.alloc(bytes);
}

// The rules

/**
 * Encodes one side's part of `runs` in `setPosition`: a king's square, and how many moves in a row
 * that king has made. Frisian draughts limits this number.
 */
export function kingRun(square: i32, moves: i32): i32 {
  return (moves << 6) | squareOf(square);
}

export function perft(depth: i32): f64 {
  return f64(countLeaves(current, moveStack, depth));
}

/**
 * Lists the next jumps of a capture that began on `origin` and has reached `square`. Each jump is
 * listed as a move that captures one of `targets`.
 */
export function listJumpsFrom(origin: i32, square: i32, targets: f64): i32 {
  selectList(moveStack);
  return listJumps(current, squareOf(origin), squareOf(square), fromHost(targets), moveStack);
}

// Endgames and proofs

export function tableSize(material: i32): i32 {
  return entriesOf(material);
}

export { buildTables } from "./endgame/retrograde";

export function builtAddress(otherSideToMove: bool): usize {
  return otherSideToMove ? builtSwapped : builtTable;
}

/** The tablebase entry of the current position, or -1 if tables up to `pieces` pieces lack it. */
export function probe(pieces: i32, drawRules: bool): i32 {
  if (!isInTablebase(current, pieces)) return NOT_IN_TABLEBASE;
  return drawRules ? probeWithDrawRules(current) : probeTablebase(current);
}

export { setGoal } from "./endgame/prover";

/** Tries to prove the goal given to `setGoal`. With 0 `nodes`, it only looks up known results. */
export function proveGoal(nodes: f64, ms: f64): i32 {
  openBudget(nodes, ms);
  enforceBudget();
  return prove(current, nodes > 0);
}
