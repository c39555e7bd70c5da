// Choosing the stored games that can be compared.

import { makeLimit } from "../engines/limit.js";
import { versionName } from "../engines/player.js";
import { formatOf, isOfUnknownKind } from "../formats/registry.js";
import { pairingsOf } from "../formats/schedule.js";
import { inSeat } from "../game/scheduled-game.js";
import { pointsOfWhite, UNKNOWN_PLAYER } from "../notation/pdn-tags.js";
import type { Variant } from "../rules/variant.js";
import { cellCounts, sumOver } from "../stats/counts.js";
import type { Results } from "../stats/rating-fit.js";
import { repeatedPairs } from "../store/games.js";
import { importedScores } from "../store/imported.js";
import { playersIn, seatsOf } from "../store/players.js";
import { allRuns, findRuns, type Run } from "../store/runs.js";
import { gamesPerPair, type PlaySettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { talliesOf } from "../store/tallies.js";
import type { RatingKey } from "./rated-players.js";
import { countsOf, pointsOfFirst } from "./tally.js";

export const MIXES = ["self-play", "variants", "limits"] as const;

export type Mix = (typeof MIXES)[number];

export interface GameChoice {
  /** These runs, whatever they are. Without any, all that are like the latest in variant and limit. */
  readonly runs: readonly string[];
  readonly mix: readonly Mix[];
  readonly variant?: Variant;
  /** If it has played, "the latest" is the latest that it played in. */
  readonly anchor?: string;
}

/** Which games a rating list is made of. */
export interface RatingBasis {
  readonly runs: readonly number[];
  readonly variants: readonly Variant[];
  readonly limits: readonly string[];
  readonly games: number;
  /** Games not counted again, because they had been played before. */
  readonly replays: number;
  /** The runs with games that were left out, by what would mix them in. */
  readonly leftOut: Record<Mix, readonly number[]>;
  /** The runs that were left out because only a newer damarena knows their kind. */
  readonly unknownRuns: readonly number[];
}

/** Results that were all reached under the same conditions. Players are given by their row ids. */
interface RatedSeries {
  readonly run: number;
  readonly pairing: number;
  readonly variant: Variant;
  /** `null` where both engines have a limit of their own. */
  readonly limit: string | null;
  readonly selfPlay: boolean;
  readonly results: readonly Results[];
}

const IMPORTED = "imported";

function playedSeries(
  store: Store,
  run: number,
  settings: PlaySettings,
  by: RatingKey,
): RatedSeries[] {
  const seats = seatsOf(store, run);
  const tallies = talliesOf(store, run);
  return pairingsOf(settings, seats.length, tallies).flatMap(({ number, ...pairing }) => {
    const [first, second] = [inSeat(seats, pairing.first), inSeat(seats, pairing.second)];
    const ownLimits = first.definition.limit !== null && second.definition.limit !== null;
    const tally = tallies.get(number);
    if (tally === undefined) return [];
    const results = cellCounts(countsOf(settings, tally)).map((count, cell) => ({
      first: first.id,
      second: second.id,
      count,
      games: gamesPerPair(settings),
      points: cell / 2,
    }));
    const limit = ownLimits ? null : makeLimit(settings.limit);
    return {
      run,
      pairing: number,
      variant: settings.variant,
      limit,
      selfPlay: by === "identity" ? first.identity === second.identity : first.id === second.id,
      results,
    };
  });
}

/** One for each variant, the commonest last. Games without a result or a name rate nobody. */
function importedSeries(store: Store, run: number): RatedSeries[] {
  const players = playersIn(store, [run]);
  const named = (player: number): boolean => players.get(player)?.name !== UNKNOWN_PLAYER;
  const scores = importedScores(store, run).filter(
    ({ white, black, result }) => result !== "*" && white !== black && named(white) && named(black),
  );
  const series = [...new Set(scores.map(({ variant }) => variant))].map((variant) => {
    const results = scores
      .filter((score) => score.variant === variant)
      .map(({ white, black, result, games }) => ({
        first: white,
        second: black,
        count: games,
        games: 1,
        points: pointsOfWhite(result) / 2,
      }));
    return { run, pairing: 0, variant, limit: IMPORTED, selfPlay: false, results };
  });
  return series.toSorted((a, b) => gamesAmong(a.results) - gamesAmong(b.results));
}

function seriesOf(store: Store, { id, settings }: Run, by: RatingKey): RatedSeries[] {
  if (settings.kind === "import") return importedSeries(store, id);
  // Engines whose options change with every pair are never the same player twice.
  return settings.kind === "texel" || formatOf(settings).optionsFor !== undefined
    ? []
    : playedSeries(store, id, settings, by);
}

function gamesAmong(results: readonly Results[]): number {
  return sumOver(results, ({ count, games }) => count * games);
}

/** Says what would have to be mixed in for a series to be rated, or `undefined` if it is. */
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
    return sameLimit || allows("limits") ? undefined : "limits";
  };
}

/** A pair with a replay in it is taken out. If its other game is new, that goes back in alone. */
function withoutReplays(store: Store, chosen: readonly RatedSeries[], by: RatingKey): Results[] {
  const byKey = new Map(
    chosen.map(({ run, pairing, variant, results }) => [
      `${run} ${pairing} ${variant}`,
      [...results],
    ]),
  );
  const variants = new Map(chosen.map(({ run, variant }) => [run, variant]));
  const repeated = repeatedPairs(store, [...variants.keys()], by);
  for (const { run, pairing, results: games } of repeated) {
    const results = byKey.get(`${run} ${pairing} ${variants.get(run)}`);
    const points = games.map(([result], number) => pointsOfFirst({ number, result }));
    const cell = sumOver(points, (value) => value);
    const pairs = results?.[cell];
    if (results === undefined || pairs === undefined) continue;
    results[cell] = { ...pairs, count: pairs.count - 1 };
    const fresh = points.find((_, number) => games[number]?.[1] === false);
    if (fresh !== undefined) results.push({ ...pairs, count: 1, games: 1, points: fresh / 2 });
  }
  return [...byKey.values()].flat();
}

function distinct<T>(values: readonly T[]): T[] {
  return [...new Set(values)];
}

/** `by` decides which games are self-play, and which are replays. Each row of `players` keeps its results. */
export function ratedGames(
  store: Store,
  request: GameChoice,
  by: RatingKey,
): { results: Results[]; basis: RatingBasis } {
  const runs = request.runs.length > 0 ? findRuns(store, request.runs) : allRuns(store);
  // A run that was asked for by name is refused instead, by `formatOf`.
  const unknown =
    request.runs.length > 0 ? [] : runs.filter(({ settings }) => isOfUnknownKind(settings));
  const all = runs.flatMap((run) => (unknown.includes(run) ? [] : seriesOf(store, run, by)));
  const { anchor } = request;
  const players =
    anchor === undefined
      ? []
      : playersIn(
          store,
          runs.map(({ id }) => id),
        );
  const anchors = [...players].flatMap(([id, player]) =>
    player.name === anchor || versionName(player) === anchor ? id : [],
  );
  const obstacle = obstacles(all, request, new Set(anchors));
  const chosen = all.filter((series) => obstacle(series) === undefined);
  const results = withoutReplays(store, chosen, by).filter(({ count }) => count > 0);

  const leftOut = (mix: Mix): number[] =>
    distinct(all.filter((series) => obstacle(series) === mix).map(({ run }) => run));
  const basis = {
    runs: distinct(chosen.map(({ run }) => run)),
    variants: distinct(chosen.map(({ variant }) => variant)),
    limits: distinct(chosen.flatMap(({ limit }) => limit ?? [])),
    games: gamesAmong(results),
    replays: gamesAmong(chosen.flatMap((series) => series.results)) - gamesAmong(results),
    leftOut: {
      "self-play": leftOut("self-play"),
      variants: leftOut("variants"),
      limits: leftOut("limits"),
    },
    unknownRuns: unknown.map(({ id }) => id),
  };
  return { results, basis };
}
