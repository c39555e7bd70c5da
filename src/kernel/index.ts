// The exports of an engine's kernel (its WebAssembly module). The "host" is the TypeScript code
// that calls them, through the types in `../rules/kernel-interface.ts`. Squares are passed as 1 to
// 50, and sets of squares as described at `fromHost`. All code imported here changes the hash that
// identifies a built-in engine, so code that an engine does not need belongs in `tools.ts`.
//
// Stored runs and copies made by `engine freeze` keep their original kernel, so the host must
// support every version of this interface. A change to an export that the host calls on an engine's
// kernel needs a new version, but a new export does not.

import { fromHost, squareOf, toHost, WHITE } from "./board/bitboard";
import { advanceGame, current, gameOutcome, startGame } from "./board/game";
import { Move, moveStack } from "./board/move";
import { generateMoves } from "./board/moves";
import { selectVariant } from "./board/variant";
import { evaluate } from "./eval/evaluate";
import { FEATURE_AMOUNTS, FEATURE_WEIGHTS } from "./eval/features";
import { NETWORK_BYTES, NETWORK_LAYOUT } from "./eval/network/weights";
import { FEATURE_ENDS, listPacked, PACKED } from "./eval/packed-positions";
import { ENTRIES, LAYOUT, WEIGHTS, prepareWeights } from "./eval/pattern-weights";
import { selectList } from "./listed-moves";
import { options } from "./option";
import { seedRandom } from "./random";
import { nodesSearched, openBudget, shareClock } from "./search/budget";
import { chooseMove, rootDepth, rootScore } from "./search/iterative-deepening";
import { finishedCount, finishedLine } from "./search/multi-pv";
import { clearHistory } from "./search/ordering";
import { pvAt, pvLength } from "./search/principal-variation";
import { dropTranspositionTable } from "./search/transposition-table";

export function interfaceVersion(): i32 {
  return 2;
}

// The game

export function setPosition(
  variant: i32,
  turn: i32,
  white: f64,
  black: f64,
  kings: f64,
  runs: i32,
): void {
  selectVariant(variant);
  startGame(turn, fromHost(white), fromHost(black), fromHost(kings), runs);
}

export { setDrawPlies } from "./board/game";

const played = new Move();

export function playMove(from: i32, to: i32, captured: f64): void {
  played.assign(squareOf(from), squareOf(to), captured === 0 ? 0 : fromHost(captured));
  advanceGame(played);
}

export function whitePieces(): f64 {
  return toHost(current.turn === WHITE ? current.own : current.enemy);
}

export function blackPieces(): f64 {
  return toHost(current.turn === WHITE ? current.enemy : current.own);
}

export function kingPieces(): f64 {
  return toHost(current.kings);
}

export function kingRuns(): i32 {
  return (current.ownRun << 8) | current.enemyRun;
}

export function outcome(repetitionAlwaysDraws: bool): i32 {
  return gameOutcome(repetitionAlwaysDraws);
}

// Move lists

export { listedCaptures, listedEnds } from "./listed-moves";

export function listLegalMoves(): i32 {
  selectList(moveStack);
  return generateMoves(current, moveStack);
}

export function listBestLine(): i32 {
  selectList(pvAt(0));
  return pvLength(0);
}

// Options

export function optionCount(): i32 {
  return options.length;
}

/** The address of a UTF-16 string. The four bytes before it hold its length in bytes. */
export function optionDeclaration(index: i32): usize {
  return changetype<usize>(options[index].declaration);
}

export function setOption(index: i32, value: i32): void {
  options[index].value = value;
}

// The pattern weights. The host writes them as 16-bit values at `weightAddress`, and calls
// `weightsChanged`.

export function weightLayout(): i32 {
  return LAYOUT;
}

export function weightCount(): i32 {
  return 2 * ENTRIES;
}

export function weightAddress(): usize {
  return WEIGHTS;
}

export function weightsChanged(): void {
  prepareWeights();
}

// The network. The host writes its bytes at `networkAddress`, and calls `networkChanged`.

export { networkAddress, networkChanged } from "./eval/network/weights";

export function networkLayout(): i32 {
  return NETWORK_LAYOUT;
}

export function networkBytes(): i32 {
  return NETWORK_BYTES;
}

// The evaluation and its features

export function evaluation(): i32 {
  return evaluate(current);
}

/** Lists the evaluation features of the first `positions` positions at `packedAddress`. */
export function listFeatures(positions: i32): void {
  listPacked(positions);
}

export function packedAddress(): usize {
  return PACKED;
}

/** The address of an array with the index at which each position's features end. */
export function featureEndsAddress(): usize {
  return FEATURE_ENDS;
}

export function featureWeightsAddress(): usize {
  return FEATURE_WEIGHTS;
}

export function featureAmountsAddress(): usize {
  return FEATURE_AMOUNTS;
}

// The search

export function newGame(seed: u32): void {
  dropTranspositionTable();
  clearHistory();
  seedRandom(seed);
}

/** Searches the current position. An unused limit is `Infinity`, but an unused `movesToGo` is 0. */
export function think(
  depth: i32,
  nodes: f64,
  moveMs: f64,
  clockMs: f64,
  incrementMs: f64,
  movesToGo: i32,
  analysing: bool,
): void {
  openBudget(nodes, moveMs);
  if (clockMs < Infinity) shareClock(current, clockMs, incrementMs, movesToGo);
  chooseMove(depth, analysing);
}

// These exports need interface version 2, because a version 1 host would ignore `threads`.
export { allocateWorkspace, becomeHelper, help, rootPosition } from "./search/lazy-smp";

export function searchScore(): i32 {
  return rootScore;
}

export function searchDepth(): i32 {
  return rootDepth;
}

export function searchNodes(): f64 {
  return nodesSearched();
}

// Multi-PV. After `setLineCount` with more than 1, the result of `think` is read with these
// functions, and not with `searchScore` and `listBestLine`. Rank 0 is the best line.

export { setLineCount } from "./search/multi-pv";

export function foundLines(): i32 {
  return finishedCount;
}

export function lineScore(rank: i32): i32 {
  return finishedLine(rank).score;
}

export function listLine(rank: i32): i32 {
  selectList(finishedLine(rank).moves);
  return finishedLine(rank).length;
}
