// The messages between the page and an engine worker.

import type { Judgement } from "../../../analysis/problems/attempt.js";
import type { Problem } from "../../../analysis/problems/problem.js";
import type { Solution } from "../../../endgame/solver.js";
import type { Analysis } from "../../../engines/builtin/kernel-engine.js";
import type { CompiledKernel } from "../../../engines/builtin/resources.js";
import type { MoveLimit } from "../../../engines/engine.js";
import type { OptionValues } from "../../../engines/options.js";
import { makeStartFen, parseFen } from "../../../notation/fen.js";
import { Game } from "../../../rules/game.js";
import type { Move } from "../../../rules/move.js";
import type { Variant } from "../../../rules/variant.js";
import type { PageEngine } from "../../engine-files.js";

export interface SentGame {
  readonly variant: Variant;
  readonly fen: string;
  readonly moves: readonly Move[];
}

export function sendGame({ start, moves }: Game): SentGame {
  return { variant: start.variant, fen: makeStartFen(start), moves: [...moves] };
}

export function receiveGame({ variant, fen, moves }: SentGame): Game {
  return new Game(parseFen(fen, variant)).after(...moves);
}

export interface SearchJob {
  readonly kind: "search";
  readonly engine: PageEngine;
  /** These replace the engine's own options. */
  readonly options: OptionValues;
  readonly limit: MoveLimit;
  readonly lines: number;
  /** A search with a seed starts a new game. Those without one share their hash table. */
  readonly seed: number | undefined;
}

export type SolverJob =
  | { readonly kind: "endgame" }
  | { readonly kind: "winningLine"; readonly problem: Problem }
  | { readonly kind: "judgeMove"; readonly problem: Problem; readonly move: Move };

export interface BookJob {
  readonly kind: "bookMove";
  readonly seed: number;
}

export type Job = SearchJob | BookJob | SolverJob;

export interface Results {
  readonly search: Analysis;
  readonly bookMove: Move | undefined;
  readonly endgame: Solution | undefined;
  readonly winningLine: readonly Move[];
  readonly judgeMove: Judgement;
}

export interface Order {
  readonly job: Job;
  readonly game: SentGame;
  /** Only a worker's first order has this. */
  readonly setup?: {
    readonly kernel: CompiledKernel;
    /** Where the browser allows shared memory, the page stops a job by setting this cell to 1. */
    readonly stopFlag: Int32Array | undefined;
  };
  /** The file that the worker asked for in its last reply, still compressed. */
  readonly file?: { readonly path: string; readonly bytes: Uint8Array<ArrayBuffer> };
}

/** Every reply but `depth` means that the worker is idle again. */
export type Reply =
  | { readonly kind: "depth"; readonly analysis: Analysis }
  | { readonly kind: "result"; readonly result: Results[Job["kind"]] }
  | { readonly kind: "needs"; readonly path: string }
  | { readonly kind: "error"; readonly message: string };
