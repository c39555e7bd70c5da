import { makeLimit } from "../engines/limit.js";
import { pointsOfWhite, UNKNOWN_PLAYER } from "../notation/pdn-tags.js";
import type { Variant } from "../rules/variant.js";
import { cellCounts, sumOver } from "../stats/counts.js";
import type { Results } from "../stats/rating-fit.js";
import { importedForfeits, importedScores, type ImportedScore } from "../store/imported.js";
import { playersIn, seatsOf } from "../store/players.js";
import type { Run } from "../store/runs.js";
import { gamesPerPair, type PlaySettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { talliesOf } from "../store/tallies.js";
import { greaterOverrun } from "./overruns.js";
import type { RatingKey } from "./rated-players.js";
import { seriesIn } from "./series.js";
import { countsOf, forfeitScore } from "./tally.js";

/** Game results that share the same conditions. Players are given as database row ids. */
export interface RatedSeries {
  readonly run: number;
  readonly pairing: number;
  readonly variant: Variant;
  /** The run's search limit, or `null` if each engine has its own limit. */
  readonly limit: string | null;
  readonly selfPlay: boolean;
  /** Whether one engine exceeded its search limit clearly more than its opponent did. */
  readonly overrun: boolean;
  readonly results: readonly Results[];
  /** The results without the pairs, or single games, that contain a forfeit. */
  readonly withoutForfeits: readonly Results[];
  /** The players who lost games by forfeit. */
  readonly forfeits: readonly { readonly player: number; readonly games: number }[];
}

const IMPORTED = "imported";

export function gamesAmong(results: readonly Results[]): number {
  return sumOver(results, ({ count, games }) => count * games);
}

function playedSeries(
  store: Store,
  run: number,
  settings: PlaySettings,
  by: RatingKey,
): RatedSeries[] {
  return seriesIn(settings, seatsOf(store, run), talliesOf(store, run)).flatMap((series) => {
    const { number, players, tally } = series;
    if (tally.stored === 0) return [];
    const { first, second } = players;
    const ownLimits = first.definition.limit !== null && second.definition.limit !== null;
    const results = cellCounts(countsOf(settings, tally)).map((count, cell) => ({
      first: first.id,
      second: second.id,
      count,
      games: gamesPerPair(settings),
      points: cell / 2,
    }));
    const score = forfeitScore(tally);
    const forfeited = settings.single === true ? cellCounts(score) : tally.forfeited;
    return {
      run,
      pairing: number,
      variant: settings.variant,
      limit: ownLimits ? null : makeLimit(settings.limit),
      selfPlay: by === "identity" ? first.identity === second.identity : first.id === second.id,
      overrun: greaterOverrun(series, settings) !== null,
      results,
      withoutForfeits: results.map((alike, cell) => ({
        ...alike,
        count: alike.count - (forfeited[cell] ?? 0),
      })),
      forfeits: [
        { player: first.id, games: score.losses },
        { player: second.id, games: score.wins },
      ].filter(({ games }) => games > 0),
    };
  });
}

function resultsOf({ white, black, result }: ImportedScore, count: number): Results {
  return { first: white, second: black, count, games: 1, points: pointsOfWhite(result) / 2 };
}

function keyOf({ white, black, result }: ImportedScore): string {
  return `${white} ${black} ${result}`;
}

/** Returns one series for each variant, the largest last. Games without a result or a player name are skipped. */
function importedSeries(store: Store, run: number): RatedSeries[] {
  const players = playersIn(store, [run]);
  const named = (player: number): boolean => players.get(player)?.name !== UNKNOWN_PLAYER;
  const isRated = ({ white, black, result }: ImportedScore): boolean =>
    result !== "*" && white !== black && named(white) && named(black);
  const scores = importedScores(store, run).filter(isRated);
  const allForfeits = importedForfeits(store, run).filter(isRated);
  const series = [...new Set(scores.map(({ variant }) => variant))].map((variant): RatedSeries => {
    const own = scores.filter((score) => score.variant === variant);
    const forfeits = allForfeits.filter((score) => score.variant === variant);
    const forfeited = new Map(forfeits.map((score) => [keyOf(score), score.games]));
    return {
      run,
      pairing: 0,
      variant,
      limit: IMPORTED,
      selfPlay: false,
      overrun: false,
      results: own.map((score) => resultsOf(score, score.games)),
      withoutForfeits: own.map((score) =>
        resultsOf(score, score.games - (forfeited.get(keyOf(score)) ?? 0)),
      ),
      forfeits: forfeits.map(({ white, black, result, games }) => ({
        player: result === "0-2" ? white : black,
        games,
      })),
    };
  });
  return series.toSorted((a, b) => gamesAmong(a.results) - gamesAmong(b.results));
}

export function seriesOf(store: Store, { id, settings }: Run, by: RatingKey): RatedSeries[] {
  if (settings.kind === "import") return importedSeries(store, id);
  // Tuning runs are not rated, because the engines' options change with every pair.
  return settings.kind === "texel" || settings.spsa !== undefined
    ? []
    : playedSeries(store, id, settings, by);
}
