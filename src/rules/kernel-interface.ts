// The exports and imports of `../kernel/index.ts` and `../kernel/tools.ts`, which document them.

import type { Square, SquareSet } from "./squares.js";

/**
 * The kernel interface versions that damarena can load. Kernels that were stored with older runs
 * need the old versions.
 */
export const KERNEL_INTERFACES: readonly number[] = [1, 2];

/** These constants must match the kernel's. Its `eval/` and `training/` folders explain them. */
export const FIRST_PATTERN_WEIGHT = 1024;
export const LISTED_POSITIONS = 256;
export const PACKED_BYTES = 24;
export const WEIGHT_UNITS = 8;
export const SCORE_UNIT = 70;
export const MAX_BATCH_SIZE = 2 ** 15;

/** Exports that are called only on the rules kernel. An engine's kernel may lack them. */
interface ToolExports {
  kingRun(square: Square, moves: number): number;
  perft(depth: number): number;
  listJumpsFrom(origin: Square, square: Square, targets: SquareSet): number;

  tableSize(material: number): number;
  buildTables(material: number): number;
  builtAddress(otherSideToMove: boolean): number;
  probe(pieces: number, drawRules: boolean): number;
  setGoal(side: number, drawSuffices: boolean, drawRules: boolean, pieces: number): void;
  proveGoal(nodes: number, ms: number): number;

  playBetween(from: Square, to: Square): number;
  playWritten(start: number, end: number): number;
  writtenEnd(): number;
  traceMoves(start: number, end: number, out: number): number;
  squaresAt(address: number): SquareSet;
  traceSearches(
    start: number,
    end: number,
    first: number,
    plies: number,
    traced: number,
    choices: number,
    elapsed: number,
  ): number;

  allocate(bytes: number): number;
  addLoss(
    positions: number,
    ends: number,
    indices: number,
    amounts: number,
    labels: number,
    weights: number,
    scale: number,
    gradient: number,
  ): number;
  isQuietAt(address: number): number;
  writeRecords(
    traced: number,
    first: number,
    plies: number,
    group: number,
    whitePoints: number,
  ): number;

  beginTraining(seed: number, grain: number): void;
  shuffleExamples(positions: number, labels: number, examples: number): void;
  trainingStages(): number;
  trainingParts(): number;
  openBatch(positions: number, labels: number, examples: number, rate: number): void;
  trainPart(stage: number, part: number): void;
  closeBatch(): number;
  storeNetwork(): void;
  networkLoss(positions: number, labels: number, examples: number): number;
}

export interface KernelExports extends ToolExports {
  readonly memory: WebAssembly.Memory;
  interfaceVersion(): number;

  setPosition(
    variant: number,
    turn: number,
    white: SquareSet,
    black: SquareSet,
    kings: SquareSet,
    kingRuns: number,
  ): void;
  /** Call after `setPosition`. An older kernel without it searches as if `plies` were 0. */
  setDrawPlies?(plies: number): void;
  playMove(from: Square, to: Square, captured: SquareSet): void;
  whitePieces(): SquareSet;
  blackPieces(): SquareSet;
  kingPieces(): SquareSet;
  kingRuns(): number;
  outcome(repetitionAlwaysDraws: boolean): number;

  listLegalMoves(): number;
  listBestLine(): number;
  listedEnds(index: number): number;
  listedCaptures(index: number): SquareSet;

  optionCount(): number;
  optionDeclaration(index: number): number;
  setOption(index: number, value: number): void;

  weightLayout(): number;
  weightCount(): number;
  weightAddress(): number;
  weightsChanged(): void;

  /** These four are only in kernels that offer the neural evaluation. */
  networkLayout(): number;
  networkBytes(): number;
  networkAddress(): number;
  networkChanged(): void;

  evaluation(): number;
  listFeatures(positions: number): void;
  packedAddress(): number;
  featureEndsAddress(): number;
  featureWeightsAddress(): number;
  featureAmountsAddress(): number;

  newGame(seed: number): void;
  think(
    depth: number,
    nodes: number,
    moveMs: number,
    clockMs: number,
    incrementMs: number,
    movesToGo: number,
    analysing: boolean,
  ): void;
  searchScore(): number;
  searchDepth(): number;
  searchNodes(): number;

  /** An older kernel lacks these four functions, and finds only one line. */
  setLineCount?(count: number): void;
  foundLines(): number;
  lineScore(rank: number): number;
  listLine(rank: number): number;

  /** These four functions exist from interface version 2, which added the option `threads`. */
  allocateWorkspace(): number;
  becomeHelper(workspace: number): void;
  rootPosition(): number;
  help(root: number): void;
}

export interface KernelHost {
  stopRequested(): boolean;
  depthCompleted(): void;
  tableEntry(material: number, index: number): number;
}
