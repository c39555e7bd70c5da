// Functions that search stored games. They write only to a separate index file of positions.

import {
  explore,
  EXPLORE_SETTINGS,
  type Exploration,
  type ExploreRequest,
} from "../analysis/explorer.js";
import { listGames, type FoundGames } from "../archive/finding/game-list.js";
import type { IndexProgress } from "../archive/finding/position-index.js";
import { FILTER_SETTINGS, resolveFilterInTurns } from "../archive/game-filter.js";
import { read, table, truth, wholeNumber } from "../input/values.js";
import type { GameFilter } from "../store/finding/filter.js";
import { withStore } from "../store/store.js";
import type { DatabaseOptions } from "./database.js";
import { callback, DATABASE, runFinder, RUNS, SIGNAL } from "./options.js";

/** The flags of `damarena games`. */
export interface FindGamesOptions extends DatabaseOptions, GameFilter {
  /** Run numbers or names. The default is the latest run. */
  readonly runs?: readonly (number | string)[];
  readonly allRuns?: boolean;
  /** The maximum number of games to list. By default all are listed. */
  readonly limit?: number;
  readonly signal?: AbortSignal;
  /** Called while games are being added to the index of positions. */
  readonly onProgress?: (progress: IndexProgress) => void;
}

/** @internal */
export const LIST_LIMIT = wholeNumber(0, 1e9).optional();

const SHARED = { db: DATABASE, runs: RUNS, signal: SIGNAL, onProgress: callback<IndexProgress>() };

const FIND = table({
  ...SHARED,
  allRuns: truth.default(false),
  ...FILTER_SETTINGS,
  limit: LIST_LIMIT,
});

/** Counts and lists the games that pass a filter, without their moves. */
export async function findGames(options: FindGamesOptions = {}): Promise<FoundGames> {
  const { db, runs, allRuns: everyRun, limit, signal, onProgress, ...filter } = read(FIND, options);
  const runsIn = runFinder(runs, everyRun);
  signal?.throwIfAborted();
  return withStore(db, "read", async (store) => {
    const chosen = runsIn(store);
    const resolved = await resolveFilterInTurns(store, chosen, filter, { signal, onProgress });
    return listGames(store, chosen, resolved, limit);
  });
}

/** The flags of `damarena explore`. */
export interface ExploreOptions
  extends ExploreRequest, Pick<FindGamesOptions, "db" | "signal" | "onProgress"> {
  /** Run numbers or names. The default is all runs. */
  readonly runs?: readonly (number | string)[];
}

const EXPLORE = table({ ...SHARED, ...EXPLORE_SETTINGS });

/** Lists the moves played from a position in stored games, with results. Transpositions count. */
export async function explorePosition(options: ExploreOptions = {}): Promise<Exploration> {
  const { db, runs, signal, onProgress, ...request } = read(EXPLORE, options);
  const runsIn = runFinder(runs, runs === undefined);
  return withStore(db, "read", (store) =>
    explore(store, runsIn(store), request, { signal, onProgress }),
  );
}
