// Reviews stored games with an engine. Each review is saved when it is finished, and games that
// this engine has reviewed are skipped. So an interrupted request can simply be repeated.

import type * as z from "zod";
import { ALL_RUNS, FILTER_SETTINGS, resolveFilterInTurns } from "../../archive/game-filter.js";
import { withSearches } from "../../archive/imported-searches.js";
import { makeLimit, SEARCH_LIMITS } from "../../engines/limit.js";
import { setting } from "../../input/setting.js";
import { oneOf, text } from "../../input/values.js";
import { splitMoves } from "../../notation/move-text.js";
import { gameFrom } from "../../openings/opening.js";
import { counted } from "../../results/wording/numbers.js";
import { VARIANTS, type Variant } from "../../rules/variant.js";
import { CONCURRENCY } from "../../run/run-options.js";
import type { GameQuery } from "../../store/finding/filter.js";
import { placesOf } from "../../store/finding/found-games.js";
import { findGame, type GameKey } from "../../store/games.js";
import { variantsOf } from "../../store/imported.js";
import { writeWhenUnlocked } from "../../store/lock-wait.js";
import { isReviewedBy, saveReview, showReview, type Judge } from "../../store/reviews.js";
import type { Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { InputError } from "../../system/errors.js";
import { poolOf, searchEach, type AnalystPool, type PooledSearch } from "../analyst-pool.js";
import { inHundredths } from "../score-scale.js";
import { DEFAULT_ENGINE, DEFAULT_ENGINE_FILE } from "../searcher.js";
import { judgeGame } from "./judge-game.js";
import { measureManScore } from "./judge-scale.js";
import { reviewReport, type ReviewReport } from "./report.js";

const JUDGE_OPTIONS = "tablebase=4";
export const DEFAULT_JUDGE = `${DEFAULT_ENGINE}:${JUDGE_OPTIONS}`;
export const DEFAULT_NODES = 100_000;

/** After this many searches without a score, assume that the engine never gives one (as in DXP). */
const MAX_UNSCORED = 200;

/** @internal */
export const REVIEW_SETTINGS = {
  ...ALL_RUNS,
  ...FILTER_SETTINGS,
  variant: setting(oneOf("variant", VARIANTS), {
    value: "NAME",
    about: "review only the games of this variant",
  }),
  judge: setting(text, {
    value: "ENGINE",
    defaultText: DEFAULT_JUDGE,
    about: "any engine that gives scores",
    default: `${DEFAULT_ENGINE_FILE}:${JUDGE_OPTIONS}`,
  }),
  ...SEARCH_LIMITS,
  concurrency: CONCURRENCY,
};

type Settings = z.output<z.ZodObject<typeof REVIEW_SETTINGS>>;

export interface ReviewProgress {
  /** How many of the games that pass the filter have been reviewed so far. */
  readonly reviewed: number;
  readonly games: number;
  /** How many games this call has judged. */
  readonly added: number;
}

interface Caller {
  /** Returns a setting's name as the user writes it, for messages. */
  readonly nameOf: (key: string) => string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: ReviewProgress) => void;
  readonly onWarning?: (message: string) => void;
}

function keysOf(store: Store, runs: readonly Run[], query: GameQuery): GameKey[] {
  return runs.flatMap(({ id: run }) =>
    placesOf(store, run, query).map(([pairing, number]) => ({ run, pairing, number })),
  );
}

function placeOf({ run, pairing, number }: GameKey): string {
  return `game ${number} of pairing ${pairing} in run ${run}`;
}

interface Work extends AnalystPool {
  readonly judge: Judge;
  readonly due: ReadonlyMap<Variant, readonly GameKey[]>;
  /** Whether the reviewing engine is already known to give scores. */
  readonly proven: boolean;
  readonly onStored: () => void;
}

async function judgeAll(store: Store, work: Work, caller: Caller): Promise<void> {
  const { judge, due, proven, onStored, ...pool } = work;
  let [scores, unscoredSearches, unscoredGames] = [proven, 0, 0];
  const noScores = new InputError(
    `${judge.name} gives no scores, so it cannot judge moves; choose another with ${caller.nameOf("judge")}`,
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
      scores ||= found.scored;
      if (!scores && ++unscoredSearches >= MAX_UNSCORED) throw noScores;
      if (!found.scored) return found;
      const manScore = manScores.get(variant) ?? measureManScore(variant, search);
      manScores.set(variant, manScore);
      return { ...found, score: inHundredths(found.score, await manScore) };
    };
    const game = gameFrom(fen, splitMoves(moves), variant);
    const review = { ...judge, moves: await judgeGame(game, openingPlies, watched) };
    if (scored === false) unscoredGames++;
    else
      await writeWhenUnlocked(store, () => saveReview(store, key, review), caller).then(onStored);
  }

  const { signal } = caller;
  for (const [variant, keys] of due) {
    if (keys.length > 0)
      await searchEach(keys.values(), { ...pool, variant, signal, placeOf }, reviewOne);
  }
  if (unscoredGames === 0) return;
  if (!scores) throw noScores;
  const message = `${judge.name} gave no score in ${counted(unscoredGames, "game")}`;
  caller.onWarning?.(`${message}, so no review of them is stored`);
}

/** @internal */
export async function reviewRuns(
  store: Store,
  runs: readonly Run[],
  settings: Settings,
  caller: Caller,
): Promise<ReviewReport> {
  const { signal, onProgress } = caller;
  const pool = await poolOf(settings.judge, settings, { nodes: DEFAULT_NODES }, caller);
  const { name, identity } = pool.engine.player;
  const judge = { name, identity, limit: makeLimit(pool.limit) };
  const { names, query } = await resolveFilterInTurns(store, runs, settings, { signal });

  // An engine is started for one variant, but imported games may be of several variants.
  const present = new Set(runs.flatMap((run) => variantsOf(store, run)));
  const variants = VARIANTS.filter(
    (variant) => present.has(variant) && variant === (settings.variant ?? variant),
  );
  const { keys, done, due } = store.snapshot(() => {
    const all = keysOf(store, runs, { ...query, variant: settings.variant });
    const isDone = (key: GameKey): boolean => isReviewedBy(store, key, judge);
    const dueIn = (variant: Variant): [Variant, GameKey[]] => [
      variant,
      keysOf(store, runs, { ...query, variant }).filter((key) => !isDone(key)),
    ];
    return { keys: all, done: all.filter(isDone), due: new Map(variants.map(dueIn)) };
  });
  await writeWhenUnlocked(
    store,
    () => done.forEach((key) => showReview(store, key, judge)),
    caller,
  );

  let added = 0;
  const tell = (): void =>
    onProgress?.({ reviewed: done.length + added, games: keys.length, added });
  const onStored = (): void => {
    added++;
    tell();
  };
  tell();
  await judgeAll(store, { ...pool, judge, due, proven: done.length > 0, onStored }, caller);
  return store.snapshot(() => reviewReport(store, keys, judge, names, added));
}
