// A lab's tests as data, the same for its page, its API and the terminal.

import { makeLimit } from "../engines/limit.js";
import type { Outcome } from "../results/outcome.js";
import { storedReport, type Report, type SprtReport } from "../results/report.js";
import { eloText, shortScore } from "../results/wording/figures.js";
import { counted } from "../results/wording/numbers.js";
import { isContest } from "../results/wording/run.js";
import { settingsFrom } from "../run/run-options.js";
import { runOfStage } from "../run/stages/entrants.js";
import { choicesOfStage } from "../run/stages/stored-choices.js";
import {
  countWaiting,
  eventsOf,
  fileOfTest,
  lastEndedTests,
  testsInTurn,
  type Test,
  type TestedCommit,
  type TestEvent,
  type TestPlan,
  type TestState,
} from "../store/lab/tests.js";
import type { Store } from "../store/store.js";
import { spsaChoices } from "../tuning/spsa.js";
import { actionsFor, type ActionName } from "./actions.js";
import type { ActiveTest } from "./active-test.js";
import type { LabWorker } from "./executor.js";

/** The maximum number of tests in each list on the page. */
const MAX_LISTED = 10;

export interface StageView {
  /** Its limit and its length, in a few words. */
  readonly conditions: string;
  /** This field and those below are `null` until the stage has begun. */
  readonly run: number | null;
  readonly games: number | null;
  readonly outcome: Outcome | null;
  /** These three are set only for a run with one pairing of different engines. */
  readonly score: string | null;
  readonly elo: string | null;
  readonly sprt: SprtReport | null;
}

export interface TestView extends Pick<
  Test,
  "name" | "author" | "priority" | "error" | "submitted" | "ended"
> {
  readonly test: number;
  /** Unlike the number, it is never given to another test, even after a backup has been restored. */
  readonly uid: string;
  readonly kind: TestPlan["kind"];
  readonly state: TestState;
  /** The outcome of its last run, once the test has been played to its end. */
  readonly outcome: Outcome | null;
  readonly engines: readonly string[];
  readonly commits: readonly TestedCommit[];
  readonly runs: readonly number[];
  readonly stages: readonly StageView[];
  /** True while it is running, but its engines are still being built. */
  readonly building: boolean;
  /** The time left in the current stage. For an SPRT this is an average. */
  readonly secondsLeft: number | null;
  readonly warnings: readonly string[];
  readonly orders: readonly ActionName[];
}

export interface TestDetails extends TestView {
  /** Empty for a reader without a token. */
  readonly file: string;
  readonly events: readonly TestEvent[];
}

export interface TestList {
  /** Newest first. */
  readonly tests: readonly TestView[];
  readonly more: boolean;
}

export interface LabView {
  readonly running: readonly TestView[];
  /** The first tests that are waiting or paused, in the order of the queue, and the total number of them. */
  readonly waiting: readonly TestView[];
  readonly waitingCount: number;
  /** The tests that ended most recently. */
  readonly ended: readonly TestView[];
  readonly workers: readonly LabWorker[];
  /** The reason why no test can be played at present. */
  readonly trouble: string | null;
}

type ActiveTests = ReadonlyMap<number, ActiveTest>;

function conditionsOf({ kind, stages, spsa }: TestPlan): string[] {
  return stages.flatMap((stage) => {
    const written = choicesOfStage(stage);
    const { choices, verify } = spsa
      ? spsaChoices(written, spsa.verify)
      : { choices: written, verify: null };
    const { limit, sprt, pairs } = settingsFrom(kind, choices);
    return [sprt, ...(verify === null ? [] : [verify])].map(
      (test) =>
        `${makeLimit(limit)}, ${test === null ? counted(2 * pairs, "game") : `SPRT [${test.elo0}, ${test.elo1}]`}`,
    );
  });
}

function stageView(conditions: string, report: Report | undefined): StageView {
  const [only, another] = report !== undefined && isContest(report) ? report.pairings : [];
  const pairing = another === undefined ? only : undefined;
  return {
    conditions,
    run: report?.run ?? null,
    games: report?.games ?? null,
    outcome: report?.status === "finished" ? report.outcome : null,
    score: pairing === undefined ? null : shortScore(pairing),
    elo: pairing === undefined || report?.games === 0 ? null : eloText(pairing),
    sprt: pairing?.sprt ?? null,
  };
}

export function testView(store: Store, activeTests: ActiveTests, test: Test): TestView {
  const { id, name, author, priority, state, error, submitted, ended, plan } = test;
  const stages = conditionsOf(plan).map((conditions, index) => {
    const run = runOfStage(store, plan, index + 1);
    return stageView(conditions, run && storedReport(store, run));
  });
  const active = state === "running" ? activeTests.get(id) : undefined;
  const decided = state === "passed" || state === "failed" || state === "finished";
  return {
    test: id,
    uid: plan.uid,
    name,
    author,
    kind: plan.kind,
    state,
    outcome: decided ? (stages.findLast(({ run }) => run !== null)?.outcome ?? null) : null,
    error,
    priority,
    submitted,
    ended,
    engines: plan.stages[0]?.engines.map((engine) => engine.name) ?? [],
    commits: plan.commits,
    runs: stages.flatMap(({ run }) => run ?? []),
    stages,
    building: active !== undefined && active.progress === undefined && plan.commits.length > 0,
    secondsLeft: active?.progress?.secondsLeft ?? null,
    warnings: active?.warnings ?? [],
    orders: actionsFor(state),
  };
}

export function testDetails(store: Store, activeTests: ActiveTests, test: Test): TestDetails {
  const { id } = test;
  return {
    ...testView(store, activeTests, test),
    file: fileOfTest(store, id),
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
