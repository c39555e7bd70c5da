// The interface of the rules kernel: an engine's kernel, plus the code that replays stored games
// and trains evaluations. It is not stored with runs and affects no engine's hash, so it may
// change.

// This comes first so that the options have the same indices as in an engine's kernel.
export * from "./index";

export { squaresAt, traceMoves, traceSearches } from "./replay/game-trace";
export { playBetween, playWritten, writtenEnd } from "./replay/written-moves";
export { addLoss } from "./training/loss";
export { beginTraining, storeNetwork } from "./training/network/parameters";
export { networkLoss, shuffleExamples, trainNetwork } from "./training/network/trainer";
export { isQuietAt, writeRecords } from "./training/records";

/** Allocates memory for the host's own arrays. The memory is never freed. */
export function allocate(bytes: i32): usize {
  return heap.alloc(bytes);
}
