import type { Variant } from "../rules/variant.js";
import { sum, sumOver } from "../stats/counts.js";
import type { Results } from "../stats/rating-fit.js";
import { repeatedPairs } from "../store/games.js";
import { playersIn, type NamedPlayer } from "../store/players.js";
import { allRuns, findRuns } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { playersCalled } from "./player-reference.js";
import { playerKey, type RatingKey } from "./rated-players.js";
import { gamesAmong, seriesOf, type RatedSeries } from "./rated-series.js";
import { pointsOfFirst } from "./tally.js";

export const MIXES = ["self-play", "variants", "limits", "forfeits", "overruns"] as const;

export type Mix = (typeof MIXES)[number];

export interface GameChoice {
  /** The runs to rate. If empty, all runs with the same variant and limit as the latest run are rated. */
  readonly runs: readonly string[];
  readonly mix: readonly Mix[];
  readonly variant?: Variant;
  /** If this player is given, the default variant and limit come from its latest run. */
  readonly anchor?: string;
}

export interface RatingBasis {
  readonly runs: readonly number[];
  readonly variants: readonly Variant[];
  readonly limits: readonly string[];
  readonly games: number;
  /** The number of games that were skipped because they repeat an earlier game. */
  readonly replays: number;
  /** The number of games that were skipped because their pair contains a forfeit. */
  readonly forfeitedGames: number;
  /** The runs that had games left out, grouped by the `--mix` value that would include them. */
  readonly leftOut: Record<Mix, readonly number[]>;
}

export interface RatedGames {
  /** The results by database player id. Players with the same identity are not merged yet. */
  readonly results: readonly Results[];
  readonly basis: RatingBasis;
  /** The games that were lost by forfeit in the chosen runs. A player id may appear several times. */
  readonly forfeits: RatedSeries["forfeits"];
  /** All players in the runs that were considered, including unrated players. */
  readonly players: ReadonlyMap<number, NamedPlayer>;
  /** The ids of the players that match the anchor's name. */
  readonly anchors: readonly number[];
}

/**
 * Returns a function that tells why a series of games is excluded from the ratings. Its result is
 * the `--mix` value that would include the series, or `undefined` if the series is included.
 */
function obstacles(
  all: readonly RatedSeries[],
  request: GameChoice,
  anchors: ReadonlySet<number>,
): (series: RatedSeries) => Mix | undefined {
  const named = request.runs.length > 0;
  const anyContests = all.filter(({ selfPlay }) => !selfPlay);
  const anchored = anyContests.filter(({ results }) =>
    results.some(({ first, second }) => anchors.has(first) || anchors.has(second)),
  );
  const contests = anchored.length > 0 ? anchored : anyContests;
  const variant = request.variant ?? (contests.at(-1) ?? all.at(-1))?.variant;
  const limit = contests.findLast(
    (series) => series.variant === variant && series.limit !== null,
  )?.limit;
  const allows = (mix: Mix): boolean => named || request.mix.includes(mix);
  return (series) => {
    if (series.selfPlay && !allows("self-play")) return "self-play";
    const anyVariant = allows("variants") && request.variant === undefined;
    if (series.variant !== variant && !anyVariant) return "variants";
    const sameLimit = series.limit === null || series.limit === (limit ?? series.limit);
    if (!sameLimit && !allows("limits")) return "limits";
    return series.overrun && !request.mix.includes("overruns") ? "overruns" : undefined;
  };
}

/**
 * Removes the pairs that contain a repeated game. If the pair's other game is new, it is kept as a
 * single game.
 */
function withoutReplays(
  store: Store,
  chosen: readonly RatedSeries[],
  by: RatingKey,
  withForfeits: boolean,
): Results[] {
  const byKey = new Map(
    chosen.map(({ run, pairing, variant, results }) => [
      `${run} ${pairing} ${variant}`,
      [...results],
    ]),
  );
  const variants = new Map(chosen.map(({ run, variant }) => [run, variant]));
  const repeated = repeatedPairs(store, [...variants.keys()], by, withForfeits);
  for (const { run, pairing, results: games } of repeated) {
    const results = byKey.get(`${run} ${pairing} ${variants.get(run)}`);
    const points = games.map(([result], number) => pointsOfFirst({ number, result }));
    const cell = sum(points);
    const pairs = results?.[cell];
    if (results === undefined || pairs === undefined) continue;
    results[cell] = { ...pairs, count: pairs.count - 1 };
    const fresh = points.find((_, number) => games[number]?.[1] === false);
    if (fresh !== undefined) results.push({ ...pairs, count: 1, games: 1, points: fresh / 2 });
  }
  return [...byKey.values()].flat();
}

function gamesIn(all: readonly RatedSeries[]): number {
  return sumOver(all, ({ results }) => gamesAmong(results));
}

function distinct<T>(values: readonly T[]): T[] {
  return [...new Set(values)];
}

/**
 * Selects the games to rate. `by` says when two players are the same, which decides whether a game
 * is self-play or a repeat of another game.
 */
export function ratedGames(store: Store, request: GameChoice, by: RatingKey): RatedGames {
  const runs = request.runs.length > 0 ? findRuns(store, request.runs) : allRuns(store);
  const all = runs.flatMap((run) => seriesOf(store, run, by));
  const { anchor } = request;
  const players = playersIn(
    store,
    runs.map(({ id }) => id),
  );
  const anchors = anchor === undefined ? [] : playersCalled(store, runs, players, anchor);
  const anchorKeys = new Set(anchors.map((row) => playerKey(players, row, by)));
  const underAnyName = [...players.keys()].filter((row) =>
    anchorKeys.has(playerKey(players, row, by)),
  );
  const obstacle = obstacles(all, request, new Set(underAnyName));
  const chosen = all.filter((series) => obstacle(series) === undefined);
  // A forfeit says nothing about strength, so by default it is left out. The other game of its pair
  // is left out too, so that both engines keep equally many games with White.
  const withForfeits = request.mix.includes("forfeits");
  const kept = withForfeits
    ? chosen
    : chosen.map((series) => ({ ...series, results: series.withoutForfeits }));
  const results = withoutReplays(store, kept, by, withForfeits).filter(({ count }) => count > 0);

  const runsWith = (test: (series: RatedSeries) => boolean, among = all): number[] =>
    distinct(among.filter(test).map(({ run }) => run));
  const leftOut = (mix: Mix): number[] => runsWith((series) => obstacle(series) === mix);
  const basis = {
    runs: runsWith((series) => gamesAmong(series.results) > 0, kept),
    variants: distinct(chosen.map(({ variant }) => variant)),
    limits: distinct(chosen.flatMap(({ limit }) => limit ?? [])),
    games: gamesAmong(results),
    replays: gamesIn(kept) - gamesAmong(results),
    forfeitedGames: gamesIn(chosen) - gamesIn(kept),
    leftOut: {
      "self-play": leftOut("self-play"),
      variants: leftOut("variants"),
      limits: leftOut("limits"),
      overruns: leftOut("overruns"),
      forfeits: withForfeits ? [] : runsWith((series) => series.forfeits.length > 0, chosen),
    },
  };
  const forfeits = chosen.flatMap((series) => series.forfeits);
  return { results, basis, forfeits, players, anchors };
}
