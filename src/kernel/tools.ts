// The exports of the "rules kernel", a WebAssembly module with all of an engine's kernel, plus the
// code that replays stored games and trains evaluations. This module is not stored with runs and
// affects no engine's hash, so it may change freely.

// This comes first so that the options have the same indices as in an engine's kernel.
export * from "./index";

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
