// A pool of copies of one engine. The copies share the searches of a long job.

import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { resolveEngine, type ResolvedEngine } from "../engines/definitions/resolve.js";
import { DEFAULT_START_OPTIONS } from "../engines/external/external-engine.js";
import { EngineFault } from "../engines/fault.js";
import { gamesThatFit, gameNeeds } from "../engines/game-needs.js";
import { limitFrom, type Limit, type LimitSettings } from "../engines/limit.js";
import { refuseOdds } from "../engines/odds.js";
import { loadResources } from "../engines/load-resources.js";
import { makeFen } from "../notation/fen.js";
import type { Game } from "../rules/game.js";
import type { Variant } from "../rules/variant.js";
import { RunError } from "../system/errors.js";
import { withAnalyst, type Analyst } from "./analyst.js";

export interface AnalystPool {
  readonly engine: ResolvedEngine;
  readonly limit: Limit;
  /** The maximum number of engine copies. Another is started only when all the others are busy. */
  readonly concurrency: number;
}

export const SEARCH_LIMIT_KEYS = ["nodes", "depth", "movetime"] as const;

export interface PoolCaller {
  readonly signal?: AbortSignal;
  /** Returns a setting's name as the user writes it, for messages. */
  readonly nameOf: (key: (typeof SEARCH_LIMIT_KEYS)[number]) => string;
  readonly onWarning?: (message: string) => void;
}

/**
 * `spec` names an engine as on the command line. The engine's own search limit is used if it has
 * one. Otherwise the limit comes from `request`, and if that has none, from `fallback`.
 */
export async function poolOf(
  spec: string,
  request: LimitSettings & { readonly concurrency?: number },
  fallback: Limit,
  { nameOf, onWarning, signal }: PoolCaller,
): Promise<AnalystPool> {
  const engine = await resolveEngine(spec, { signal });
  refuseOdds(engine.player);
  const { name, definition } = engine.player;
  for (const key of SEARCH_LIMIT_KEYS) {
    if (definition.limit !== null && request[key] !== undefined)
      onWarning?.(`${nameOf(key)} has no effect on ${name}, which has a limit of its own`);
  }
  return {
    engine,
    limit: definition.limit ?? limitFrom(request) ?? fallback,
    concurrency:
      request.concurrency ?? gamesThatFit(gameNeeds([engine.player]), availableParallelism()),
  };
}

type Found = Awaited<ReturnType<Analyst>>;

/** Searches on any idle copy of the engine. Each search starts a new game, so any copy gives the same result. */
export type PooledSearch = (game: Game) => Promise<Found>;

export interface PoolJob<Item> extends AnalystPool {
  readonly variant: Variant;
  readonly seed?: number;
  readonly signal?: AbortSignal;
  /** Describes an item for the error message if the engine fails on it. */
  readonly placeOf?: (item: Item) => string;
}

interface Order<Item> {
  readonly item: Item;
  readonly game: Game;
  readonly resolve: (found: Found) => void;
  readonly reject: (reason: unknown) => void;
}

/**
 * Calls `work` for each item, `concurrency` items at a time. One call may ask for many searches at
 * once. The first error stops all the engines, and is thrown once they have exited.
 */
export async function searchEach<Item>(
  items: Iterator<Item>,
  job: PoolJob<Item>,
  work: (item: Item, search: PooledSearch) => Promise<void>,
): Promise<void> {
  const { engine, limit, concurrency, variant, seed, placeOf } = job;
  const failure = new AbortController();
  const fail = (error: unknown): void => failure.abort(error);
  const signal = AbortSignal.any([failure.signal, job.signal ?? failure.signal]);
  setMaxListeners(0, signal);
  // The copies share one set of endgame tables, which may take gigabytes.
  const resources = await loadResources([engine.player], engine.assets, 0, { signal });

  const waiting: Order<Item>[] = [];
  const unanswered = new Set<Order<Item>>();
  const idle: ((order?: Order<Item>) => void)[] = [];
  const copies: Promise<void>[] = [];
  let open = true;
  signal.addEventListener("abort", () => {
    waiting.length = 0;
    for (const { reject } of unanswered) reject(signal.reason);
  });

  const nextOrder = async (): Promise<Order<Item> | undefined> =>
    waiting.shift() ?? (open ? new Promise((wake) => idle.push(wake)) : undefined);

  async function serve(analyst: Analyst): Promise<void> {
    for (let order; (order = await nextOrder()) !== undefined; unanswered.delete(order)) {
      try {
        order.resolve(await analyst(order.game, limit, { seed }));
      } catch (error) {
        if (!(error instanceof EngineFault)) throw error;
        const place = placeOf === undefined ? "" : `in ${placeOf(order.item)}, `;
        throw new RunError(`${place}on ${makeFen(order.game.position)}: ${error.message}`);
      }
    }
  }

  const search = (item: Item, game: Game): Promise<Found> =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const order = { item, game, resolve, reject };
      unanswered.add(order);
      const wake = idle.pop();
      if (wake !== undefined) return wake(order);
      waiting.push(order);
      if (copies.length === concurrency) return;
      const options = { ...DEFAULT_START_OPTIONS, variant, signal };
      copies.push(withAnalyst(engine, options, serve, resources).catch(fail));
    });

  async function takeItems(): Promise<void> {
    while (!signal.aborted) {
      const next = items.next();
      if (next.done === true) return;
      await work(next.value, (game) => search(next.value, game));
    }
  }

  await Promise.all(Array.from({ length: concurrency }, () => takeItems().catch(fail)));
  open = false;
  for (const wake of idle) wake();
  await Promise.all(copies);
  signal.throwIfAborted();
}
