// Decides which tests are played. The whole queue is in the database, so a restarted lab continues
// where it stopped.

import { setTimeout as sleep } from "node:timers/promises";
import { findTest, setState, testsInTurn, type Test, type TestState } from "../store/lab/tests.js";
import { writeWhenUnlocked } from "../store/lock-wait.js";
import type { Store } from "../store/store.js";
import { isDatabaseError } from "../store/errors.js";
import { messageOf, RunError } from "../system/errors.js";
import { ActiveTest } from "./active-test.js";
import type { LabExecutor } from "./executor.js";
import type { TestResult } from "./test-job.js";

/** The maximum number of tests that play at once. Each needs memory for its threads and engines. */
const MAX_PLAYING_TESTS = 8;
/** The maximum number of started tests, including those that wait for a slow build or a worker. */
const MAX_ACTIVE_TESTS = 32;
const POLL_MS = 1000;

export interface SchedulerHooks {
  readonly signal: AbortSignal;
  readonly say: (line: string) => void;
  readonly warn: (message: string) => void;
}

type Ending = readonly [state: TestState, error?: string];

function endingOf(report: TestResult | undefined): Ending {
  // A database error such as a full disk stops the lab, because it would make every test fail.
  if (report?.failure === "database") throw new RunError(report.error ?? undefined);
  if (report?.status === "failed") return ["error", report.error ?? undefined];
  if (report?.status !== "finished") return ["waiting"];
  if (report.outcome === "screened-out") return ["failed"];
  return [report.outcome === "passed" || report.outcome === "failed" ? report.outcome : "finished"];
}

/**
 * Returns the tests with the highest priority among those that can play. Also returns the tests of
 * at least that priority that are stalled, which means waiting for a slow build or a worker.
 */
export function testsToPlay<Queued extends Pick<Test, "priority">>(
  queue: readonly Queued[],
  isStalled: (test: Queued) => boolean,
): Queued[] {
  const able = queue.filter((test) => !isStalled(test));
  const playing = able.filter(({ priority }) => priority === able[0]?.priority);
  const lowest = able[0]?.priority ?? -Infinity;
  return queue.filter((test) =>
    isStalled(test) ? test.priority >= lowest : playing.slice(0, MAX_PLAYING_TESTS).includes(test),
  );
}

export class Scheduler {
  /** The active tests, by test number. */
  readonly activeTests = new Map<number, ActiveTest>();
  /** The reason why no test can be played at present. */
  outage: string | undefined;
  /** Called with a test's number after it has ended, for any reason. It must return at once. */
  onEnded: (test: number) => void = () => {};
  private readonly endings = new Map<number, Promise<void>>();
  private fatal: unknown;
  private alarm = new AbortController();

  constructor(
    private readonly store: Store,
    private readonly executor: LabExecutor,
    private readonly hooks: SchedulerHooks,
  ) {}

  /** Call this when the queue has changed. */
  wake(): void {
    this.alarm.abort();
  }

  /**
   * Plays the queued tests, and returns whether the queue is empty at the end. On a database error
   * it throws, and the tests keep their states.
   */
  async run(untilIdle: boolean): Promise<boolean> {
    const { signal } = this.hooks;
    signal.addEventListener("abort", () => this.wake());
    try {
      await this.write(() => {
        for (const test of testsInTurn(this.store, ["running"], -1))
          setState(this.store, test, "waiting");
      });
      while (!signal.aborted && this.fatal === undefined) {
        this.alarm = new AbortController();
        const queued = await this.schedule();
        if (untilIdle && queued === 0 && this.activeTests.size === 0) return true;
        await sleep(POLL_MS, undefined, { signal: this.alarm.signal }).catch(() => {});
      }
    } finally {
      for (const active of this.activeTests.values()) active.stop();
      await Promise.all(this.endings.values());
    }
    if (this.fatal !== undefined && !signal.aborted) throw this.fatal;
    return false;
  }

  private write<T>(change: () => T): Promise<T> {
    const { signal, warn } = this.hooks;
    return writeWhenUnlocked(this.store, change, { signal, onWarning: warn });
  }

  /**
   * Returns the first tests in the queue, except those that need a commit which another test is
   * still building.
   */
  private candidates(): Test[] {
    const builders = new Map<string, number>();
    const slow = [...this.activeTests].flatMap(([id, { slowBuild }]) =>
      slowBuild ? { id, ...slowBuild } : [],
    );
    for (const { id, commit } of slow.toSorted((a, b) => b.startMs - a.startMs))
      builders.set(commit, id);
    const owners = new Set(builders.values());
    const canProceed = ({ id, commits }: Test): boolean =>
      owners.has(id) ||
      this.activeTests.get(id)?.progress !== undefined ||
      !commits.some(({ commit }) => builders.has(commit));
    return testsInTurn(this.store, ["waiting", "running"], owners.size > 0 ? -1 : MAX_ACTIVE_TESTS)
      .filter(canProceed)
      .slice(0, MAX_ACTIVE_TESTS + owners.size);
  }

  /** Starts and stops tests as the queue requires, and returns the number of candidates. */
  private async schedule(): Promise<number> {
    if (this.outage !== undefined) this.outage = await this.executor.outage();
    const queue = this.candidates();
    const chosen = testsToPlay(queue, ({ id }) => this.activeTests.get(id)?.stalled ?? false);
    for (const [id, active] of this.activeTests)
      if (!chosen.some((test) => test.id === id)) active.stop();
    for (const { id } of chosen)
      if (!this.activeTests.has(id) && this.outage === undefined) await this.begin(id);
    return queue.length;
  }

  /** Changes a test's state, unless someone has paused or cancelled it meanwhile. */
  private advance(id: number, [state, error]: Ending): Promise<Test | undefined> {
    return this.write(() => {
      const test = findTest(this.store, id);
      if (test?.state !== "waiting" && test?.state !== "running") return undefined;
      setState(this.store, test, state, error);
      return test;
    });
  }

  private async begin(id: number): Promise<void> {
    const test = await this.advance(id, ["running"]);
    if (test === undefined) return;
    const { say, warn } = this.hooks;
    say(`Test ${id} (${test.name}) is running.`);
    const active = new ActiveTest(test, this.store, this.executor, (message) =>
      warn(`test ${id}: ${message}`),
    );
    this.activeTests.set(id, active);
    const ending = this.end(active)
      .catch((error: unknown) => void (this.fatal ??= error))
      .finally(() => {
        this.activeTests.delete(id);
        this.endings.delete(id);
        this.wake();
      });
    this.endings.set(id, ending);
  }

  private async end(active: ActiveTest): Promise<void> {
    let ending = await active.played.then(endingOf, (error: unknown): Ending => {
      if (active.stopped) return ["waiting"];
      if (isDatabaseError(error)) throw error;
      return ["error", messageOf(error)];
    });
    const [, error] = ending;
    if (error !== undefined) {
      // If the queue server is down, the test waits. Otherwise every queued test would fail in
      // turn.
      this.outage = await this.executor.outage();
      if (this.outage !== undefined) {
        this.hooks.warn(`${this.outage}; the tests wait for it`);
        ending = ["waiting"];
      }
    }
    const { id, name } = active.test;
    if ((await this.advance(id, ending)) === undefined) return;
    this.hooks.say(`Test ${id} (${name}): ${ending.filter(Boolean).join(": ")}`);
    if (ending[0] !== "waiting") this.onEnded(id);
  }
}
