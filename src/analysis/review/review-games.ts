// Reviews stored games with an engine. Each review is saved when it is finished, and games that
// this engine has reviewed are skipped. So an interrupted request can simply be repeated.

import { ALL_RUNS, FILTER_SETTINGS, resolveFilterInTurns } from "../../archive/game-filter.js";
import { withSearches } from "../../archive/imported-searches.js";
import { makeLimit, SEARCH_LIMITS } from "../../engines/limit.js";
import { setting, type ValuesOf } from "../../input/setting.js";
import { text } from "../../input/values.js";
import { splitMoves } from "../../notation/move-text.js";
import { gameFrom } from "../../openings/opening.js";
import { counted } from "../../results/wording/numbers.js";
import { VARIANTS, type Variant } from "../../rules/variant.js";
import { CONCURRENCY } from "../../run/run-options.js";
import { placesOf } from "../../store/finding/found-games.js";
import { findGame, type GameKey } from "../../store/games.js";
import { variantsOf } from "../../store/imported.js";
import { writeWhenUnlocked } from "../../store/lock-wait.js";
import { isReviewedBy, saveReview, showReview } from "../../store/reviews.js";
import type { Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { InputError } from "../../system/errors.js";
import { poolOf, searchEach, type PoolCaller, type PooledSearch } from "../analyst-pool.js";
import { scaledSearch } from "../score-scale.js";
import { DEFAULT_ENGINE, DEFAULT_ENGINE_FILE } from "../searcher.js";
import { judgeGame } from "./judge-game.js";
import { reviewReport, type ReviewReport } from "./report.js";

const JUDGE_OPTIONS = "tablebase=4";
const DEFAULT_JUDGE = `${DEFAULT_ENGINE}:${JUDGE_OPTIONS}`;
export const DEFAULT_NODES = 100_000;

/** After this many searches without a score, assume that the engine never gives one (as in DXP). */
const MAX_UNSCORED = 200;

/** @internal */
export const REVIEW_SETTINGS = {
  ...ALL_RUNS,
  ...FILTER_SETTINGS,
  judge: setting(text, {
    value: "ENGINE",
    defaultText: DEFAULT_JUDGE,
    about: "the engine that judges the moves, which must report scores",
    default: `${DEFAULT_ENGINE_FILE}:${JUDGE_OPTIONS}`,
  }),
  ...SEARCH_LIMITS,
  concurrency: CONCURRENCY,
};

export interface ReviewProgress {
  /** How many of the games that pass the filter have been reviewed so far. */
  readonly reviewed: number;
  readonly games: number;
  /** How many games this call has judged. */
  readonly added: number;
}

/** @internal */
export interface ReviewCaller extends PoolCaller {
  readonly nameOf: (key: string) => string;
  readonly onProgress?: (progress: ReviewProgress) => void;
  /** False leaves the report's `games` empty, which saves much memory in a large review. */
  readonly listsGames?: boolean;
  /** Describes a game for an error message. */
  readonly placeOf?: (game: GameKey) => string;
}

function storedPlace({ run, pairing, number }: GameKey): string {
  return `game ${number} of pairing ${pairing} in run ${run}`;
}

/** @internal */
export async function reviewRuns(
  store: Store,
  runs: readonly Run[],
  settings: ValuesOf<typeof REVIEW_SETTINGS>,
  caller: ReviewCaller,
): Promise<ReviewReport> {
  const { signal, onProgress, listsGames = true, placeOf = storedPlace } = caller;
  const pool = await poolOf(settings.judge, settings, { nodes: DEFAULT_NODES }, caller);
  const { name, identity } = pool.engine.player;
  const judge = { name, identity, limit: makeLimit(pool.limit) };
  const { names, query } = await resolveFilterInTurns(store, runs, settings, { signal });

  const isDone = (key: GameKey): boolean => isReviewedBy(store, key, judge);
  const keysIn = (variant?: Variant): GameKey[] =>
    runs.flatMap(({ id: run }) =>
      placesOf(store, run, { ...query, variant }).map(([pairing, number]) => ({
        run,
        pairing,
        number,
      })),
    );
  // An engine is started for one variant, but imported games may be of several variants.
  const present = new Set(runs.flatMap((run) => variantsOf(store, run)));
  const variants = VARIANTS.filter(
    (variant) => present.has(variant) && variant === (settings.variant ?? variant),
  );
  const { keys, done, due } = store.snapshot(() => {
    const all = keysIn(settings.variant);
    const left = variants.map(
      (variant) => [variant, keysIn(variant).filter((key) => !isDone(key))] as const,
    );
    return { keys: all, done: all.filter(isDone), due: left };
  });
  const showDone = (): void => done.forEach((key) => showReview(store, key, judge));
  await writeWhenUnlocked(store, showDone, caller);

  let [added, unscoredSearches, unscoredGames] = [0, 0, 0];
  let givesScores = done.length > 0;
  const tell = (): void =>
    onProgress?.({ reviewed: done.length + added, games: keys.length, added });
  const noScores = new InputError(
    `${name} gives no scores, so it cannot judge moves; choose another with ${caller.nameOf("judge")}`,
  );
  const manScores = new Map<Variant, Promise<number>>();

  async function reviewOne(key: GameKey, search: PooledSearch): Promise<void> {
    const stored = findGame(store, key);
    if (stored === undefined) return;
    const { fen, moves, variant, openingPlies } = withSearches(stored);
    let scored: boolean | undefined;
    const watched: PooledSearch = async (game) => {
      const found = await search(game);
      scored ||= found.scored;
      givesScores ||= found.scored;
      if (!givesScores && ++unscoredSearches >= MAX_UNSCORED) throw noScores;
      return found;
    };
    const game = gameFrom(fen, splitMoves(moves), variant);
    const judgements = await judgeGame(game, openingPlies, scaledSearch(watched, manScores));
    const review = { ...judge, moves: judgements };
    if (scored === false) {
      unscoredGames++;
      return;
    }
    await writeWhenUnlocked(store, () => saveReview(store, key, review), caller);
    added++;
    tell();
  }

  tell();
  for (const [variant, left] of due) {
    if (left.length > 0)
      await searchEach(left.values(), { ...pool, variant, signal, placeOf }, reviewOne);
  }
  if (unscoredGames > 0) {
    if (!givesScores) throw noScores;
    const message = `${name} gave no score in ${counted(unscoredGames, "game")}`;
    caller.onWarning?.(`${message}, so no review of them is stored`);
  }
  return store.snapshot(() => reviewReport(store, keys, judge, names, { added, listsGames }));
}
