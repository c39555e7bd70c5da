// Functions that read runs, reports, games and ratings from a database. They never write to it.

import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { FILTER_SETTINGS } from "../archive/game-filter.js";
import { archivedGame, type ArchivedGame } from "../export/archived-game.js";
import { describedGames, EXPORT_SETTINGS } from "../export/export-games.js";
import { setting } from "../input/setting.js";
import {
  oneOf,
  read,
  realNumber,
  someOf,
  table,
  text,
  truth,
  wholeNumber,
} from "../input/values.js";
import { MIXES, type Mix } from "../results/rated-games.js";
import { RATING_KEYS, type RatingKey } from "../results/rated-players.js";
import { ratingList as listFor, type RatingList } from "../results/rating-list.js";
import { storedReport, type Report } from "../results/report.js";
import { summaryOf, type RunSummary } from "../results/summary.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import type { GameFilter } from "../store/finding/filter.js";
import { allRuns, findRun } from "../store/runs.js";
import { streamFromStore, withStore } from "../store/store.js";
import { DATABASE, runFinder, RUNS, SIGNAL } from "./options.js";

export interface DatabaseOptions {
  /** `results/damarena.sqlite` by default. */
  readonly db?: string;
}

export interface ReportOptions extends DatabaseOptions {
  /** A run's number or name. The latest by default. */
  readonly run?: number | string;
}

/** The flags of `damarena export`. */
export interface ReadGamesOptions extends DatabaseOptions, GameFilter {
  /** Run numbers or names. The default is the latest run. */
  readonly runs?: readonly (number | string)[];
  readonly allRuns?: boolean;
  /** Add each move's score, depth and nodes to `annotations`, for writing as PDN. */
  readonly scores?: boolean;
  /** Add each move's time and the remaining clock time to `annotations`. */
  readonly clocks?: boolean;
  /** Omit the move marks, comments and variations of stored reviews from `annotations`. */
  readonly withoutReviews?: boolean;
  /** `event` and `site` replace the Event and Site tags of every game. */
  readonly event?: string;
  readonly site?: string;
  readonly signal?: AbortSignal;
}

/** The flags of `damarena ratings`. */
export interface RatingOptions extends DatabaseOptions {
  /** Run numbers or names. By default, all runs with the latest run's variant and limit. */
  readonly runs?: readonly (number | string)[];
  readonly variant?: Variant;
  /** Kinds of games that are normally not rated, but should be included. */
  readonly mix?: readonly Mix[];
  /** The player whose rating is fixed. Without an anchor, the mean rating is fixed. */
  readonly anchor?: string;
  /** The rating of the anchor, or of the mean. 0 by default. */
  readonly anchorElo?: number;
  /** Hides players with fewer games than this, except the anchor. Their games are still rated. */
  readonly minGames?: number;
  /** With `identity` (the default), a build with several names counts as one player. */
  readonly by?: RatingKey;
}

/** Lists all runs, oldest first. Returns an empty list if the database does not exist. */
export async function listRuns(options: DatabaseOptions = {}): Promise<RunSummary[]> {
  const { db } = read(table({ db: DATABASE }), options);
  if (!existsSync(db)) return [];
  return withStore(db, "read", (store) => allRuns(store).map((run) => summaryOf(store, run)));
}

/** Returns a run's report. The run may still be in progress. */
export async function readReport(options: ReportOptions = {}): Promise<Report> {
  const { db, run } = read(table({ db: DATABASE, run: text.optional() }), options);
  return withStore(db, "read", (store) =>
    store.snapshot(() => storedReport(store, findRun(store, run))),
  );
}

const GAMES = table({
  db: DATABASE,
  runs: RUNS,
  allRuns: truth.default(false),
  ...FILTER_SETTINGS,
  ...EXPORT_SETTINGS,
  signal: SIGNAL,
});

/** SQLite blocks the thread, so we yield to the event loop after reading this many games. */
const GAMES_PER_TURN = 100;

/**
 * Yields the matching games, by run and in schedule order. The database stays open until the
 * caller's loop ends.
 */
export async function* readGames(
  options: ReadGamesOptions = {},
): AsyncIterableIterator<ArchivedGame> {
  const { db, runs, allRuns: everyRun, signal, ...filter } = read(GAMES, options);
  const runsIn = runFinder(runs, everyRun);
  const games = streamFromStore(db, (store) => describedGames(store, runsIn(store), filter));
  let count = 0;
  for (const game of games) {
    if (++count % GAMES_PER_TURN === 0) await setImmediate();
    signal?.throwIfAborted();
    yield archivedGame(game);
  }
}

/** @internal */
export const RATING_SETTINGS = {
  anchor: setting(text, {
    value: "NAME",
    about:
      "the player whose rating is fixed, such as v1 or dev@COMMIT; by default the mean rating is fixed",
  }),
  anchorElo: setting(realNumber(-100_000, 100_000), {
    value: "N",
    about: "the rating of the anchor, or of the mean; 0 by default",
  }),
  minGames: setting(wholeNumber(0, 1e9), {
    value: "N",
    about: "list only players with at least N games; all games still count",
  }),
  by: setting(oneOf("kind", RATING_KEYS), {
    value: "KIND",
    about:
      "how to tell players apart: by identity (the default), or by name, which makes a build with two names two players",
  }),
  variant: setting(oneOf("variant", VARIANTS), { value: "NAME", about: "only this variant" }),
  mix: setting(someOf("kind", MIXES), {
    value: "KINDS",
    repeated: "commas",
    choices: MIXES,
    about: `also rate games that are normally left out: ${MIXES.join(", ")}`,
    default: [],
  }),
};

const RATINGS = table({ db: DATABASE, runs: RUNS, ...RATING_SETTINGS });

/** Fits one rating to each player, from all the games that can be compared. */
export async function ratingList(options: RatingOptions = {}): Promise<RatingList> {
  const { db, runs = [], ...request } = read(RATINGS, options);
  return withStore(db, "read", (store) =>
    store.snapshot(() => listFor(store, { ...request, runs })),
  );
}
