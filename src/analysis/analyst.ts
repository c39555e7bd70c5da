// Starts any engine on this machine, to search positions outside a game.

import type { Analysis, AnalysisOptions } from "../engines/builtin/builtin-engine.js";
import type { EngineResources } from "../engines/builtin/resources.js";
import { ThreadedEngine } from "../engines/builtin/threaded.js";
import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import type { ExternalEngine, StartOptions } from "../engines/external/external-engine.js";
import { withEngineProcess } from "../engines/external/start.js";
import { EngineFault } from "../engines/fault.js";
import type { Limit } from "../engines/limit.js";
import { loadResources } from "../engines/load-resources.js";
import { isBuiltin } from "../engines/player.js";
import { Clock } from "../game/clock.js";
import { Watchdog } from "../game/watchdog.js";
import type { Game } from "../rules/game.js";
import { sameMove, type Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";

/**
 * Searches a position as if it were the start of a new game. `depth` is 0 if the engine reports no
 * depth, and `score` is 0 if `scored` is false.
 */
export type Analyst = (
  game: Game,
  limit: Limit,
  options?: Pick<AnalysisOptions, "onDepth" | "lines"> & { readonly seed?: number },
) => Promise<Analysis & { readonly ms: number; readonly scored: boolean }>;

/**
 * An external engine counts as hung this long after its time limit. In a search without a time
 * limit, the time is counted from the start.
 */
const HANG_MS = 10 * 60_000;

const MAX_PV_PLIES = 200;

/** The engine's principal variation, cut before its first illegal move. */
export function legalPrefix(position: Position, [move, ...rest]: readonly Move[]): Move[] {
  const legal = move && position.find(move);
  return legal === undefined ? [] : [legal, ...legalPrefix(position.play(legal), rest)];
}

/** Waits for an engine's answer. Returns `undefined` if none comes within `waitMs`. */
export function answerWithin<T>(answer: T | Promise<T>, waitMs: number): Promise<T | undefined> {
  const watchdog = new Watchdog();
  return watchdog
    .within(Promise.resolve(answer), performance.now() + waitMs)
    .finally(() => watchdog.dismiss());
}

/** Waits for the answer of a search, and throws if it takes `hangMs` longer than the limit allows. */
export async function unlessHung<T>(
  answer: T | Promise<T>,
  limit: Limit,
  hangMs: number,
): Promise<T> {
  const { allowedMs } = new Clock(limit);
  const given = await answerWithin(answer, hangMs + (allowedMs < Infinity ? allowedMs : 0));
  if (given === undefined) throw new EngineFault("hang", "it gave no move");
  return given;
}

function externalAnalyst(engine: ExternalEngine): Analyst {
  return async (game, limit, { seed = 0 } = {}) => {
    const { position } = game;
    if (position.legalMoves().length === 0)
      return { score: 0, depth: 0, nodes: 0, line: [], lines: [], ms: 0, scored: false };
    await engine.newGame?.({ game, colour: position.turn, limit, seed });
    const start = performance.now();
    const choice = await unlessHung(engine.think(game, new Clock(limit).moveLimit), limit, HANG_MS);
    const ms = performance.now() - start;
    await engine.endGame?.(null);

    const { move, score = 0, depth = 0, nodes = 0 } = choice;
    const pv = engine.lastLine?.().slice(0, MAX_PV_PLIES) ?? [];
    const line = legalPrefix(position, pv[0] !== undefined && sameMove(pv[0], move) ? pv : [move]);
    if (line.length === 0)
      throw new EngineFault("unreadable-move", `${move.from} to ${move.to} is not legal`);
    return {
      score,
      depth,
      nodes,
      line,
      lines: [{ score, line }],
      ms,
      scored: Number.isFinite(choice.score),
    };
  };
}

function builtinAnalyst(engine: ThreadedEngine): Analyst {
  return async (game, limit, { seed = 0, onDepth, lines } = {}) => {
    await engine.newGame({ game, colour: game.position.turn, limit: {}, seed });
    const start = performance.now();
    const analysis = await engine.analyse(game, new Clock(limit).moveLimit, { onDepth, lines });
    return { ...analysis, ms: performance.now() - start, scored: analysis.depth > 0 };
  };
}

/**
 * Starts an engine, calls `use` and then stops the engine. The signal stops the engine and any
 * search in progress. Pass `loaded` to reuse resources that are already in memory.
 */
export async function withAnalyst<T>(
  { player, assets }: Pick<ResolvedEngine, "player" | "assets">,
  startOptions: StartOptions & { readonly signal?: AbortSignal },
  use: (analyst: Analyst) => Promise<T>,
  loaded?: EngineResources,
): Promise<T> {
  const { name, definition } = player;
  const { signal } = startOptions;
  signal?.throwIfAborted();
  if (!isBuiltin(definition)) {
    return withEngineProcess(name, definition, startOptions, async (engine) => {
      await engine.prepare();
      return use(externalAnalyst(engine));
    });
  }

  const resources = loaded ?? (await loadResources([player], assets, 0, { signal }));
  signal?.throwIfAborted();
  const engine = new ThreadedEngine(player, resources);
  const close = (): void => void engine.close();
  signal?.addEventListener("abort", close);
  try {
    // An aborted search may still return a result, so check the signal afterwards.
    return await use(builtinAnalyst(engine)).finally(() => signal?.throwIfAborted());
  } finally {
    signal?.removeEventListener("abort", close);
    await engine.close();
  }
}
