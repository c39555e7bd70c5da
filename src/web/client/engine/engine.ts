// What the pages can ask of the engine and the solver. Each has a worker of its own, which answers
// its requests in order. Aborting a request's signal stops it, and rejects its promise at once.
// These functions need the rules, so call them only below `<WithRules>`.

import {
  storedJudgement,
  storedWinningLine,
  type Judgement,
} from "../../../analysis/problems/attempt.js";
import type { Problem } from "../../../analysis/problems/problem.js";
import { SMALL_TABLEBASE_PIECES } from "../../../endgame/material.js";
import type { Solution } from "../../../endgame/solver.js";
import type { Analysis } from "../../../engines/builtin/kernel-engine.js";
import type { MoveLimit } from "../../../engines/engine.js";
import { unknownName } from "../../../input/suggestions.js";
import type { Game } from "../../../rules/game.js";
import type { Move } from "../../../rules/move.js";
import type { Variant } from "../../../rules/variant.js";
import { InputError } from "../../../system/errors.js";
import { LEVELS } from "../../play-levels.js";
import { fileAt, loadEngineList } from "./downloads.js";
import { EngineThread, GRACE_MS } from "./engine-thread.js";
import type { SearchJob } from "./messages.js";

/** The engine that analyses and gives hints. */
export const STRONGEST_ENGINE = "neural";

/** Without a fixed size, a long analysis would grow its hash table past what a phone allows. */
const ANALYSIS_HASH_MB = 64;

const searcher = new EngineThread();
const solver = new EngineThread();

type Settings = Partial<Pick<SearchJob, "options" | "lines" | "seed">> & {
  readonly limit: MoveLimit;
  readonly onDepth?: (analysis: Analysis) => void;
};

async function searchWith(
  name: string,
  game: Game,
  { limit, options, lines = 1, seed, onDepth }: Settings,
  signal: AbortSignal,
): Promise<Analysis> {
  const list = await loadEngineList();
  const engine = list.engines.find((each) => each.name === name);
  if (engine === undefined) {
    const names = list.engines.map((each) => each.name);
    throw new InputError(
      list.broken.includes(name) ? `${name} cannot be played.` : unknownName("engine", name, names),
    );
  }
  // A search to a depth or a node count uses one thread, so that its strength is always the same.
  const isBounded = limit.depth !== undefined || limit.nodes !== undefined;
  const threads = crossOriginIsolated && !isBounded ? list.threads : 1;
  const job = {
    kind: "search",
    engine,
    options: { ...options, threads },
    limit,
    lines,
    seed,
  } as const;
  return searcher.run(job, game, signal, onDepth);
}

/** Downloads an engine's weights before its first search needs them. */
export async function loadWeights(name: string, variant: Variant): Promise<void> {
  const { engines } = await loadEngineList();
  const path = engines.find((each) => each.name === name)?.weights[variant];
  if (path !== undefined) await fileAt(path);
}

/** `level` counts from 1. Each move has an empty hash table and a new seed, as when the levels were rated. */
export async function chooseMove(
  game: Game,
  engine: string,
  level: number,
  signal: AbortSignal,
): Promise<Move | undefined> {
  const settings = LEVELS[level - 1];
  if (settings === undefined) throw new InputError(`The levels go from 1 to ${LEVELS.length}.`);
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  // The book's moves are too good for the levels that are limited by depth.
  const isFullStrength = engine === STRONGEST_ENGINE && settings.limit.moveMs !== undefined;
  const fromBook =
    isFullStrength && game.start.variant === "international"
      ? await searcher.run({ kind: "bookMove", seed }, game, signal)
      : undefined;
  return fromBook ?? (await searchWith(engine, game, { ...settings, seed }, signal)).line[0];
}

/** Analyses until the signal aborts, or until the search can go no deeper. */
export async function analyse(
  game: Game,
  { lines, onDepth }: { readonly lines: number; readonly onDepth: (analysis: Analysis) => void },
  signal: AbortSignal,
): Promise<Analysis> {
  let shownDepth = 0;
  const settings = {
    lines,
    options: { hash: ANALYSIS_HASH_MB },
    onDepth: (analysis: Analysis): void => {
      if (analysis.depth > shownDepth) onDepth(analysis);
      shownDepth = Math.max(shownDepth, analysis.depth);
    },
  };
  // A short search comes first, so that stepping quickly through a game never ends the worker. The
  // long search finds that work in the hash table.
  const moves = game.after();
  await searchWith(
    STRONGEST_ENGINE,
    moves,
    { ...settings, limit: { moveMs: GRACE_MS / 2 } },
    signal,
  );
  return searchWith(STRONGEST_ENGINE, moves, { ...settings, limit: {} }, signal);
}

/** A search that does not depend on earlier ones, as a review needs. */
export async function search(
  game: Game,
  limit: MoveLimit,
  signal: AbortSignal,
): Promise<Analysis & { readonly scored: boolean }> {
  const analysis = await searchWith(STRONGEST_ENGINE, game, { limit, seed: 0 }, signal);
  return { ...analysis, scored: analysis.depth > 0 };
}

/** The exact result, or `undefined` if the endgame tables do not have the position. */
export async function solveEndgame(game: Game, signal: AbortSignal): Promise<Solution | undefined> {
  if (game.position.pieces > SMALL_TABLEBASE_PIECES) return undefined;
  return solver.run({ kind: "endgame" }, game, signal);
}

/** Judges a move in a problem. The solver is started only if the move leaves the stored solution. */
export async function judgeAttempt(
  problem: Problem,
  game: Game,
  move: Move,
  signal: AbortSignal,
): Promise<Judgement> {
  return (
    storedJudgement(problem, game, move) ??
    solver.run({ kind: "judgeMove", problem, move }, game, signal)
  );
}

/** A winning line from the position that an attempt has reached. It is empty if none is found. */
export async function findWin(
  problem: Problem,
  game: Game,
  signal: AbortSignal,
): Promise<readonly Move[]> {
  return (
    storedWinningLine(problem, game) ?? solver.run({ kind: "winningLine", problem }, game, signal)
  );
}
