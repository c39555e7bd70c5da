// The exports of an engine's kernel (its WebAssembly module). The "host" is the TypeScript code
// that calls them, through the types in `../rules/kernel-interface.ts`. Squares are passed as 1 to
// 50, and sets of squares as described at `fromHost`. All code imported here changes the hash that
// identifies a built-in engine, so code that an engine does not need belongs in `tools.ts`.
//
// Stored runs and copies made by `engine freeze` keep their original kernel, so the host must
// support every version of this interface. Any change except a new export needs a new version.

import { fromHost, numberOf, squareOf, toHost, WHITE } from "./board/bitboard";
import { advanceGame, current, gameOutcome, startGame } from "./board/game";
import { Move, MoveList, moveStack } from "./board/move";
import { generateMoves } from "./board/moves";
import { countLeaves } from "./board/perft";
import { listJumps } from "./board/routes";
import { selectVariant } from "./board/variant";
import { prove } from "./endgame/prover";
import { builtSwapped, builtTable } from "./endgame/retrograde";
import {
  isInTablebase,
  probeTablebase,
  probeWithDrawRules,
  NOT_IN_TABLEBASE,
} from "./endgame/tablebase";
import { entriesOf } from "./endgame/tablebase-index";
import { evaluate } from "./eval/evaluate";
import { FEATURE_AMOUNTS, FEATURE_WEIGHTS } from "./eval/features";
import { NETWORK_BYTES, NETWORK_LAYOUT } from "./eval/network/weights";
import { FEATURE_ENDS, listPacked, PACKED } from "./eval/packed-positions";
import { ENTRIES, LAYOUT, WEIGHTS, prepareWeights } from "./eval/pattern-weights";
import { options } from "./option";
import { seedRandom } from "./random";
import { enforceBudget, nodesSearched, openBudget, shareClock } from "./search/budget";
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

/**
 * Encodes one side's part of `runs` in `setPosition`: a king's square, and how many moves in a row
 * that king has made. Frisian draughts limits this number.
 */
export function kingRun(square: i32, moves: i32): i32 {
  return (moves << 6) | squareOf(square);
}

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

export function perft(depth: i32): f64 {
  return f64(countLeaves(current, moveStack, depth));
}

// Move lists. A `list…` function selects a list and returns its length. `listed…` reads that list.

let listed: MoveList = moveStack;

export function listLegalMoves(): i32 {
  listed = moveStack;
  return generateMoves(current, listed);
}

/**
 * Lists the next jumps of a capture that began on `origin` and has reached `square`. Each jump is
 * listed as a move that captures one of `targets`.
 */
export function listJumpsFrom(origin: i32, square: i32, targets: f64): i32 {
  listed = moveStack;
  return listJumps(current, squareOf(origin), squareOf(square), fromHost(targets), listed);
}

export function listBestLine(): i32 {
  listed = pvAt(0);
  return pvLength(0);
}

/** The start square times 64, plus the end square. */
export function listedEnds(index: i32): i32 {
  return (numberOf(listed.at(index).from) << 6) | numberOf(listed.at(index).to);
}

export function listedCaptures(index: i32): f64 {
  const captured = listed.at(index).captured;
  return captured === 0 ? 0 : toHost(captured);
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
  listed = finishedLine(rank).moves;
  return finishedLine(rank).length;
}
