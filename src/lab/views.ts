// A lab's tests as data, the same for its page, its API and the terminal.

import { basename } from "node:path";
import type { PresentWorker } from "../cluster/presence.js";
import { makeLimit } from "../engines/limit.js";
import { jobConclusion } from "../jobs/conclusion.js";
import type { SpsaSpec } from "../jobs/kinds/spsa.js";
import { specOf } from "../jobs/runner.js";
import { stageKey, type Stages } from "../jobs/stage-inputs.js";
import type { Outcome } from "../results/outcome.js";
import { storedReport, type Report, type SprtReport } from "../results/report.js";
import { describeRun } from "../results/wording/description.js";
import { eloText, scorePercent, shortScore } from "../results/wording/figures.js";
import { counted } from "../results/wording/numbers.js";
import { isContest } from "../results/wording/run.js";
import { isOnlyScreened, quickGamesText } from "../results/wording/screen.js";
import { parameterTable } from "../results/wording/spsa.js";
import { settingsFrom } from "../run/run-options.js";
import { settingsOfStage } from "../run/stages/written-settings.js";
import type { Sprt } from "../stats/sprt.js";
import { stepsOfJob, type Job } from "../store/jobs.js";
import {
  countWaiting,
  eventsOf,
  fileOfTest,
  lastEndedTests,
  testsInTurn,
  type Test,
  type TestEvent,
} from "../store/lab/tests.js";
import { findRun } from "../store/runs.js";
import { isPlayed, type PlaySettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { spsaRunSettings } from "../tuning/spsa.js";
import { actionsFor, type ActionName } from "./actions.js";
import type { ActiveTest } from "./active-test.js";
import { jobOfTest, stagesOf, uploadOf } from "./test-job.js";

/** The maximum number of tests in each list on the page. */
const MAX_LISTED = 10;
/** The maximum number of parameters in a stage's summary. */
const MAX_SUMMARISED = 4;

export interface StageView {
  /** The stage's search limit and number of games, as a short text. */
  readonly conditions: string;
  /** This field and those below are `null` until the stage has begun. */
  readonly run: number | null;
  readonly games: number | null;
  readonly outcome: Outcome | null;
  /** The next three fields are set only if the run is one match between two different engines. */
  readonly score: string | null;
  readonly elo: string | null;
  readonly sprt: SprtReport | null;
  /** In their place, the games of a screen, a gauntlet's score, or the values of an SPSA run. */
  readonly summary: string | null;
}

/** The full result of a stage that is not one match: a gauntlet's pairings, or SPSA's parameters. */
export interface StageResult {
  readonly run: number;
  readonly conclusion: string;
  /** A table, whose first row is the heading. */
  readonly rows: readonly (readonly string[])[];
}

export interface TestView extends Omit<Test, "id"> {
  readonly test: number;
  /** An id that is never reused. The test's number may be reused after restoring a backup. */
  readonly uid: string;
  readonly kind: Stages["kind"] | "bisect" | "rounds";
  /** The outcome of the test's last run. It is set when a test with stages has finished. */
  readonly outcome: Outcome | null;
  readonly engines: readonly string[];
  readonly runs: readonly number[];
  readonly stages: readonly StageView[];
  /** True if the test has started, but its engines are still being built. */
  readonly building: boolean;
  /** The estimated time left in the current stage. For an SPRT, this is the expected value. */
  readonly secondsLeft: number | null;
  readonly warnings: readonly string[];
  readonly orders: readonly ActionName[];
}

export interface TestDetails extends TestView {
  /** The text of the submitted file. It is empty if the reader has no token. */
  readonly file: string;
  /** What a bisection, a training or a tuning has found, in words. */
  readonly conclusion: string | null;
  readonly results: readonly StageResult[];
  /** The SHA-256 hash of the weights that were uploaded for the first engine. */
  readonly weights: string | null;
  readonly events: readonly TestEvent[];
}

export interface TestList {
  /** The tests, newest first. */
  readonly tests: readonly TestView[];
  readonly more: boolean;
}

export interface LabView {
  readonly running: readonly TestView[];
  /** The first waiting or paused tests, in queue order. `waitingCount` counts all such tests. */
  readonly waiting: readonly TestView[];
  readonly waitingCount: number;
  /** The tests that ended most recently. */
  readonly ended: readonly TestView[];
  readonly workers: readonly PresentWorker[];
  /** The reason why no test can be played at present. */
  readonly trouble: string | null;
}

type ActiveTests = ReadonlyMap<number, ActiveTest>;

function conditionsText(
  { limit, pairs, screen }: Pick<PlaySettings, "limit" | "pairs" | "screen">,
  sprt: Sprt | null,
): string {
  const length = sprt === null ? counted(2 * pairs, "game") : `SPRT [${sprt.elo0}, ${sprt.elo1}]`;
  return `${makeLimit(limit)}, ${length}${screen === true ? " with a screen" : ""}`;
}

/**
 * For each planned run, returns the key of its step in the job, and a short text that gives its
 * search limit and number of games.
 */
function plannedRuns(job: Job, { kind, stages }: Stages): [key: string, conditions: string][] {
  return stages.flatMap((stage, index): [string, string][] => {
    if (job.kind === "stages") {
      const settings = settingsFrom(kind, settingsOfStage(stage));
      return [[stageKey(index), conditionsText(settings, settings.sprt)]];
    }
    const spec = specOf<SpsaSpec>(job);
    const { given, verify, wholeLimit } = spsaRunSettings(settingsOfStage(stage), spec);
    const settings = settingsFrom(kind, given);
    const whole = { ...settings, limit: wholeLimit ?? settings.limit };
    const tuning: [string, string] = ["tuning", conditionsText(settings, null)];
    return verify === null ? [tuning] : [tuning, ["verification", conditionsText(whole, verify)]];
  });
}

/** Describes a job's stages. In a bisection or a training, each run of games is a stage. */
function stageViews(store: Store, job: Job, plan: Stages | undefined): StageView[] {
  const reports = new Map(
    stepsOfJob(store, job.id).flatMap(({ key, run }) =>
      run === null ? [] : [[key, storedReport(store, findRun(store, run))]],
    ),
  );
  if (plan !== undefined)
    return plannedRuns(job, plan).map(([key, conditions]) =>
      stageView(conditions, reports.get(key)),
    );
  const begun = [...reports.values()].flatMap((report) =>
    isPlayed(report.settings)
      ? stageView(conditionsText(report.settings, report.settings.sprt), report)
      : [],
  );
  if (begun.length > 0) return begun;
  const { limit } = settingsFrom("match", specOf(job).choices);
  return [stageView(`${makeLimit(limit)}, ${job.kind}`)];
}

function summaryOf(report: Report): string | null {
  if (report.screen !== null && report.pairings.some(isOnlyScreened))
    return quickGamesText(report.screen.games);
  if (report.games === 0) return null;
  const values = parameterTable(report)
    .slice(1)
    .map(([name, , now]) => `${name}=${now}`);
  if (values.length > MAX_SUMMARISED) return `${values.slice(0, MAX_SUMMARISED).join(", ")}, …`;
  if (values.length > 0) return values.join(", ");
  const first = report.standings?.find(({ name }) => name === report.players[0]?.name);
  return first === undefined ? null : `${first.name} scores ${scorePercent(first)}`;
}

function stageView(conditions: string, report?: Report): StageView {
  const [only, another] = report !== undefined && isContest(report) ? report.pairings : [];
  const pairing = another === undefined ? only : undefined;
  const whole = pairing !== undefined && isOnlyScreened(pairing) ? undefined : pairing;
  return {
    conditions,
    run: report?.run ?? null,
    games: report?.games ?? null,
    outcome: report?.status === "finished" ? report.outcome : null,
    score: whole === undefined ? null : shortScore(whole),
    elo: whole === undefined || report?.games === 0 ? null : eloText(whole),
    sprt: whole?.sprt ?? null,
    summary: report !== undefined && whole === undefined ? summaryOf(report) : null,
  };
}

export function testView(store: Store, activeTests: ActiveTests, test: Test): TestView {
  const { id, ...stored } = test;
  const { state, commits } = test;
  const job = jobOfTest(store, test);
  const plan = stagesOf(job);
  const stages = stageViews(store, job, plan);
  const active = state === "running" ? activeTests.get(id) : undefined;
  const decided = state === "passed" || state === "failed" || state === "finished";
  return {
    test: id,
    ...stored,
    uid: job.uid,
    kind: plan?.kind ?? (job.kind === "bisect" ? "bisect" : "rounds"),
    outcome:
      decided && plan !== undefined
        ? (stages.findLast(({ run }) => run !== null)?.outcome ?? null)
        : null,
    engines: plan?.stages[0]?.engines.map((engine) => engine.name) ?? [String(job.spec["engine"])],
    runs: stages.flatMap(({ run }) => run ?? []),
    stages,
    building: active !== undefined && active.progress === undefined && commits.length > 0,
    secondsLeft: active?.progress?.secondsLeft ?? null,
    warnings: active?.warnings ?? [],
    orders: actionsFor(state),
  };
}

function resultOf(report: Report): StageResult {
  const { conclusion, parameters, pairings } = describeRun(report);
  return { run: report.run, conclusion, rows: parameters.length > 0 ? parameters : pairings };
}

/** Names the engine that an SPSA job has made, and says whether it has passed its verification. */
function tuningConclusion(store: Store, job: Job, [tuning]: readonly Report[]): string | null {
  if (tuning?.status !== "finished" || !isPlayed(tuning.settings)) return null;
  const out = tuning.settings.spsa?.out;
  if (out === undefined) return null;
  const verdict = jobConclusion(store, job)?.text ?? "";
  return `The new engine is ${basename(out, ".toml")}. ${verdict}`.trim();
}

export function testDetails(store: Store, activeTests: ActiveTests, test: Test): TestDetails {
  const { id } = test;
  const job = jobOfTest(store, test);
  const view = testView(store, activeTests, test);
  const summarised = view.stages.flatMap(({ run, summary }) =>
    run === null || summary === null ? [] : storedReport(store, findRun(store, run)),
  );
  return {
    ...view,
    conclusion:
      stagesOf(job) === undefined
        ? (jobConclusion(store, job)?.text ?? null)
        : tuningConclusion(store, job, summarised),
    results: summarised.map(resultOf),
    file: fileOfTest(store, id),
    weights: uploadOf(job),
    events: eventsOf(store, id),
  };
}

export function queueView(
  store: Store,
  activeTests: ActiveTests,
): Omit<LabView, "workers" | "trouble"> {
  const view = (test: Test): TestView => testView(store, activeTests, test);
  return {
    running: testsInTurn(store, ["running"], -1).map(view),
    waiting: testsInTurn(store, ["waiting", "paused"], MAX_LISTED).map(view),
    waitingCount: countWaiting(store),
    ended: lastEndedTests(store, MAX_LISTED).map(view),
  };
}
