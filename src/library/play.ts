// The jobs that play games.

import { chooseExecutor } from "../cluster/choose-executor.js";
import type { OptionsOf } from "../input/run-setting.js";
import { listOf, read, table, text } from "../input/values.js";
import type { Report } from "../results/report.js";
import type { RunHooks } from "../run/hooks.js";
import type { Progress } from "../run/progress.js";
import { playedRun, resumeRun as resumeStored } from "../run/resume-run.js";
import { pairsFrom, type RunChoices } from "../run/run-options.js";
import {
  LENGTH_SETTINGS,
  RUN_SETTINGS,
  SELFPLAY_SETTINGS,
  SESSION_SETTINGS,
  TOURNAMENT_SETTINGS,
} from "../run/run-settings.js";
import { startRun, type RunRequest } from "../run/start-run.js";
import { withStore } from "../store/store.js";
import { InputError } from "../system/errors.js";
import { hint } from "../system/hints.js";
import { callback, DATABASE, SIGNAL } from "./options.js";

/** The flags of `damarena match`, in camel case, with the same defaults. Times are in seconds. */
export interface RunOptions extends RunHooks, OptionsOf<typeof RUN_SETTINGS> {}

export interface MatchOptions extends RunOptions {
  /** An engine as on the command line, such as `classic:depth=4`. Results are from its view. */
  readonly first: string;
  readonly second: string;
}

export interface GauntletOptions extends RunOptions {
  /** Plays each opponent. Results are from its view. */
  readonly candidate: string;
  readonly opponents: readonly string[];
}

export interface TournamentOptions extends RunOptions, OptionsOf<typeof TOURNAMENT_SETTINGS> {
  /** In a knockout or a Swiss event, the top seed comes first. */
  readonly engines: readonly string[];
}

export interface SelfPlayOptions
  extends
    Omit<RunOptions, "sprt" | "model" | "alpha" | "beta">,
    OptionsOf<typeof SELFPLAY_SETTINGS> {
  readonly engine: string;
}

/** The flags of `damarena resume`. `pairs` or `games` is a new total for each pairing. */
export interface ResumeOptions
  extends
    RunHooks,
    OptionsOf<typeof LENGTH_SETTINGS & typeof SESSION_SETTINGS>,
    Pick<RunOptions, "db"> {
  /** A run's number or name. The latest by default. */
  readonly run?: number | string;
}

const HOOKS = { signal: SIGNAL, onProgress: callback<Progress>(), onWarning: callback<string>() };
const RUN = { ...RUN_SETTINGS, ...HOOKS };

const MATCH = table({ first: text, second: text, ...RUN });
const GAUNTLET = table({ candidate: text, opponents: listOf(text), ...RUN });
const TOURNAMENT = table({ engines: listOf(text), ...TOURNAMENT_SETTINGS, ...RUN });
const SELF_PLAY = table({ engine: text, ...SELFPLAY_SETTINGS, ...RUN });
const RESUME = table({
  run: text.optional(),
  ...LENGTH_SETTINGS,
  ...SESSION_SETTINGS,
  db: DATABASE,
  ...HOOKS,
});

function start(
  command: RunRequest["command"],
  engines: readonly string[],
  { signal, onProgress, onWarning, ...choices }: RunChoices & RunHooks,
): Promise<Report> {
  return startRun({ command, engines, choices }, chooseExecutor(choices), {
    signal,
    onProgress,
    onWarning,
  });
}

/**
 * Plays and stores a match. Bad options reject with an `InputError` before any game is played.
 * After that the promise resolves, and the report's `status` says whether the match was finished.
 */
export async function runMatch(options: MatchOptions): Promise<Report> {
  const { first, second, ...rest } = read(MATCH, options);
  return start("match", [first, second], rest);
}

/** Plays one engine against each of several. It settles as `runMatch` does. */
export async function runGauntlet(options: GauntletOptions): Promise<Report> {
  const { candidate, opponents, ...rest } = read(GAUNTLET, options);
  return start("gauntlet", [candidate, ...opponents], rest);
}

/** Plays a round robin, a Swiss event or a knockout. It settles as `runMatch` does. */
export async function runTournament(options: TournamentOptions): Promise<Report> {
  const { engines, ...rest } = read(TOURNAMENT, options);
  return start("tournament", engines, rest);
}

/** Plays an engine against itself, for games to learn from. It settles as `runMatch` does. */
export async function runSelfPlay(options: SelfPlayOptions): Promise<Report> {
  const { engine, ...rest } = read(SELF_PLAY, options);
  return start("selfplay", [engine], rest);
}

/** Plays the games that a stored run is missing, or makes it longer. It settles as `runMatch` does. */
export async function resumeRun(options: ResumeOptions = {}): Promise<Report> {
  const { run, db, signal, onProgress, onWarning, ...given } = read(RESUME, options);
  const changes = { ...given, pairs: pairsFrom(given) };
  return withStore(
    db,
    "write",
    (store) => {
      const { id, settings } = playedRun(store, run);
      if (settings.spsa !== undefined) {
        throw new InputError(
          `run ${id} tunes an engine, which the library does not do; ${hint(["resume", id], { db })} finishes it`,
        );
      }
      return resumeStored(store, id, changes, chooseExecutor(changes), {
        signal,
        onProgress,
        onWarning,
      });
    },
    onWarning,
  );
}
