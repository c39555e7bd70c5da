// The library's functions that start and resume matches, tournaments and other jobs.

import { chooseExecutor } from "../cluster/choose-executor.js";
import type { OptionsOf } from "../input/run-setting.js";
import { listOf, read, table, text } from "../input/values.js";
import { jobKind } from "../jobs/kinds.js";
import { play } from "../jobs/kinds/play.js";
import { jobToResume } from "../jobs/resume.js";
import { continueJob, startJob } from "../jobs/runner.js";
import type {
  Bisection,
  LadderRating,
  SpsaReport,
  StagesReport,
  TexelReport,
} from "../results/job-results.js";
import type { Report } from "../results/report.js";
import type { TrainingReport } from "../results/training-report.js";
import type { RunHooks } from "../run/hooks.js";
import type { Progress } from "../run/progress.js";
import { playedRun } from "../run/resume-run.js";
import { pairsFrom, givenSessionIn, type GivenSettings } from "../run/run-options.js";
import {
  LENGTH_SETTINGS,
  RUN_SETTINGS,
  SELFPLAY_SETTINGS,
  SESSION_SETTINGS,
  TOURNAMENT_SETTINGS,
} from "../run/run-settings.js";
import { type RunRequest } from "../run/start-run.js";
import { findRun, type Run } from "../store/runs.js";
import { withStore, type Store } from "../store/store.js";
import { readReport } from "./database.js";
import { callback, DATABASE, SIGNAL } from "./options.js";

/** The flags of `damarena match`, in camel case, with the same defaults. Times are in seconds. */
export interface RunOptions extends RunHooks, OptionsOf<typeof RUN_SETTINGS> {}

export interface MatchOptions extends RunOptions {
  /**
   * An engine as on the command line, such as `classic:depth=4`. The report is from this engine's
   * point of view.
   */
  readonly first: string;
  readonly second: string;
}

export interface GauntletOptions extends RunOptions {
  /** The engine that plays against every opponent. Scores are given for this engine. */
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

/** The run settings and the job's own settings, named like the flags but in camel case. */
export interface JobOptions extends RunOptions {
  readonly [setting: string]: unknown;
}

/** The result type of each kind of job. Its command prints the same object as JSON. */
export interface JobResults {
  readonly play: Report;
  readonly stages: StagesReport;
  readonly spsa: SpsaReport;
  readonly texel: TexelReport;
  readonly rounds: TrainingReport;
  readonly bisect: Bisection;
  readonly rate: LadderRating;
  readonly [kind: string]: unknown;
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

const HOOKS = {
  signal: SIGNAL,
  onStatus: callback<string>(),
  onNotice: callback<string>(),
  onProgress: callback<Progress>(),
  onWarning: callback<string>(),
};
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

/** Separates the signal and the callbacks from the settings, because only settings are stored. */
function splitHooks<Given extends RunHooks>(
  given: Given,
): [RunHooks, Omit<Given, keyof typeof HOOKS>] {
  const { signal, onStatus, onNotice, onProgress, onWarning, ...settings } = given;
  return [{ signal, onStatus, onNotice, onProgress, onWarning }, settings];
}

function start(
  command: RunRequest["command"],
  engines: readonly string[],
  given: GivenSettings & RunHooks,
): Promise<Report> {
  const [hooks, choices] = splitHooks(given);
  return startJob(play, { spec: { command, engines, choices } }, chooseExecutor(choices), hooks);
}

/**
 * Plays and stores a match. Bad options reject with an `InputError` before any game is played.
 * After that the promise resolves, and the report's `status` says whether the match was finished.
 */
export async function runMatch(options: MatchOptions): Promise<Report> {
  const { first, second, ...rest } = read(MATCH, options);
  return start("match", [first, second], rest);
}

/** Plays one engine against each of several opponents. Errors are handled as in `runMatch`. */
export async function runGauntlet(options: GauntletOptions): Promise<Report> {
  const { candidate, opponents, ...rest } = read(GAUNTLET, options);
  return start("gauntlet", [candidate, ...opponents], rest);
}

/** Plays a round robin, a Swiss event or a knockout. Errors are handled as in `runMatch`. */
export async function runTournament(options: TournamentOptions): Promise<Report> {
  const { engines, ...rest } = read(TOURNAMENT, options);
  return start("tournament", engines, rest);
}

/** Plays an engine against itself to get training games. Errors are handled as in `runMatch`. */
export async function runSelfPlay(options: SelfPlayOptions): Promise<Report> {
  const { engine, ...rest } = read(SELF_PLAY, options);
  return start("selfplay", [engine], rest);
}

/** Starts a job of any kind. Like the command line, it may continue a matching unfinished job. */
export async function runJob<Kind extends string>(
  kind: Kind,
  options: JobOptions,
): Promise<JobResults[Kind]> {
  const found = jobKind(kind);
  const [hooks, values] = splitHooks(read(table({ ...RUN, ...found.settings }), options));
  const entries = Object.entries(values);
  const own = Object.fromEntries(entries.filter(([key]) => key in found.settings));
  const given = Object.fromEntries(entries.filter(([key]) => !(key in found.settings)));
  const job = await found.prepare(own, given, hooks);
  return startJob(found, job, chooseExecutor(job.spec.choices), hooks);
}

interface Resumed {
  readonly kind: string;
  readonly result: unknown;
  readonly run: number;
  /** The report of the requested run, or `undefined` if the job stopped before that run. */
  readonly report: Report | undefined;
}

/** Finds a run with `find`, and resumes the job that the run belongs to. */
function resume(
  options: ResumeOptions,
  find: (store: Store, reference?: string) => Run,
): Promise<Resumed> {
  const [hooks, { run: reference, db, ...given }] = splitHooks(read(RESUME, options));
  const pairs = pairsFrom(given);
  const continueIn = async (store: Store): Promise<Resumed> => {
    const run = find(store, reference);
    const job = jobToResume(store, run, pairs);
    let report: Report | undefined;
    const result = await continueJob(jobKind(job.kind), store, job, {
      given: givenSessionIn(given),
      executor: chooseExecutor(given),
      hooks,
      extension: { run: run.id, pairs },
      onReport: (reached) => {
        if (reached.run === run.id) report = reached;
      },
    });
    return { kind: job.kind, result, run: run.id, report };
  };
  return withStore(db, "write", continueIn, hooks.onWarning);
}

/** Resumes the whole job that a run belongs to. `result` is the same as `runJob` would return. */
export async function resumeJob(
  options: ResumeOptions = {},
): Promise<{ readonly kind: string; readonly result: unknown }> {
  const { kind, result } = await resume(options, findRun);
  return { kind, result };
}

/**
 * Resumes the whole job that a run belongs to, and returns the report of that run. It can also add
 * games to the run. Errors are handled as in `runMatch`.
 */
export async function resumeRun(options: ResumeOptions = {}): Promise<Report> {
  const { run, report } = await resume(options, playedRun);
  return report ?? readReport({ db: options.db, run });
}
