import { DEFAULT_ENGINE } from "../analysis/searcher.js";
import { resolveFilter } from "../archive/game-filter.js";
import { withSearches } from "../archive/imported-searches.js";
import { formatOf } from "../formats/registry.js";
import type { PlayedLine } from "../game/replay.js";
import { listed } from "../input/phrases.js";
import { openingOf } from "../openings/opening.js";
import type { Variant } from "../rules/variant.js";
import type { GameFilter } from "../store/finding/filter.js";
import { gamesOf, type StoredGame } from "../store/games.js";
import { variantsOf } from "../store/imported.js";
import { chosenRuns, type ChosenRun } from "../store/finding/chosen-runs.js";
import { jobOfRun } from "../store/jobs.js";
import { allRuns, type Run } from "../store/runs.js";
import { isPlayed } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";
import { hint } from "../system/hints.js";

export interface TrainingGame extends PlayedLine {
  /** Games with the same opening form a group, which is used for either training or validation. */
  readonly group: string;
  readonly plies: number;
}

export interface GameChoice {
  readonly runs: readonly ChosenRun[];
  readonly variant: Variant;
  readonly filter?: GameFilter;
}

function hasVariant(store: Store, run: Run, wanted: Variant | undefined): boolean {
  return variantsOf(store, run).some((variant) => variant === (wanted ?? variant));
}

export function selfPlayHint({ file }: Pick<Store, "file">, variant?: Variant): string {
  return hint(["selfplay", DEFAULT_ENGINE], {
    variant: variant === "international" ? undefined : variant,
    db: file,
  });
}

/** The runs of `rate` are left out, because the ladder's lower levels play random moves. */
function defaultRuns(store: Store): Run[] {
  return allRuns(store).filter(({ id }) => jobOfRun(store, id)?.kind !== "rate");
}

export function hasGames(store: Store, wanted: Variant | undefined): boolean {
  return defaultRuns(store).some((run) => hasVariant(store, run, wanted));
}

/**
 * Chooses the runs to train on, which `references` names. The default is the self-play runs. If
 * there are no self-play runs, the default is all runs that have games, except those of `rate`.
 */
export function chooseGames(
  store: Store,
  references: readonly string[] | undefined,
  wanted: Variant | undefined,
): GameChoice {
  const named = references === undefined ? defaultRuns(store) : chosenRuns(store, references);
  const fitting = named.filter((run) => hasVariant(store, run, wanted));
  const selfPlay = fitting.filter(
    ({ settings }) => isPlayed(settings) && formatOf(settings).isTrainingData,
  );
  const runs = references === undefined && selfPlay.length > 0 ? selfPlay : fitting;

  const [variant, ...others] =
    wanted === undefined ? new Set(runs.flatMap((run) => variantsOf(store, run))) : [wanted];
  if (variant === undefined || runs.length === 0)
    throw new InputError(
      `there are no games to learn from; play some with ${selfPlayHint(store, wanted)}`,
    );
  if (others.length > 0)
    throw new InputError(
      `the games mix ${listed([variant, ...others])}; choose one with --variant`,
    );
  return { runs, variant };
}

/** Forfeited games are excluded, because a forfeit says nothing about the positions before it. */
function isPlayedOut({ result, termination }: StoredGame): boolean {
  return (
    result !== "*" &&
    (termination === null || termination === "normal" || termination === "adjudication")
  );
}

export function* trainingGames(
  store: Store,
  { runs, variant, filter = {} }: GameChoice,
  onNotPlayedOut?: () => void,
): Generator<TrainingGame> {
  const { query } = resolveFilter(store, runs, filter);
  for (const run of runs) {
    for (const game of gamesOf(store, run.id, query)) {
      if (game.variant !== variant) continue;
      if (!isPlayedOut(game)) {
        onNotPlayedOut?.();
        continue;
      }
      const { fen, moves, plies, openingPlies, searches, result, number } = withSearches(game);
      const group =
        searches === null ? `${run.uid} ${number}` : openingOf(fen, moves.split(" ", openingPlies));
      yield { fen, moves, plies, openingPlies, searches, result, variant, group };
    }
  }
}
