// Decides which tests are played. The database alone says what is to be done, so a lab that is started
// again carries on where the last one was stopped or killed.

import { setTimeout as sleep } from "node:timers/promises";
import type { Report } from "../results/report.js";
import { runOfStage } from "../run/stages/entrants.js";
import {
  eventsOf,
  findTest,
  setState,
  testsInTurn,
  type Test,
  type TestState,
} from "../store/lab/tests.js";
import { writePatiently } from "../store/patience.js";
import type { Store } from "../store/store.js";
import { isDatabaseError } from "../store/trouble.js";
import { messageOf, RunError } from "../system/errors.js";
import { Sitting } from "./sitting.js";
import type { Workforce } from "./workforce.js";

/** Each test in play has threads and engines of its own in memory. */
const MAX_AT_ONCE = 8;
/** The most tests held at once, stalled ones included. */
const MAX_SITTINGS = 32;
const POLL_MS = 1000;

export interface SchedulerHooks {
  readonly signal: AbortSignal;
  readonly say: (line: string) => void;
  readonly warn: (message: string) => void;
}

type Ending = readonly [state: TestState, error?: string];

function endingOf(report: Report | undefined): Ending {
  // A full disk would end every test in the queue, one after the other, so it stops the lab.
  if (report?.failure === "database") throw new RunError(report.error ?? undefined);
  if (report?.status === "failed") return ["error", report.error ?? undefined];
  if (report?.status !== "finished") return ["waiting"];
  return [report.outcome === "passed" || report.outcome === "failed" ? report.outcome : "finished"];
}

/** Those of the highest priority, and before them any that are stalled. */
export function testsToPlay<Queued extends Pick<Test, "priority">>(
  queue: readonly Queued[],
  isStalled: (test: Queued) => boolean,
): Queued[] {
  const able = queue.filter((test) => !isStalled(test));
  const playing = able.filter(({ priority }) => priority === able[0]?.priority);
  const lowest = able[0]?.priority ?? -Infinity;
  return queue.filter((test) =>
    isStalled(test) ? test.priority >= lowest : playing.slice(0, MAX_AT_ONCE).includes(test),
  );
}

export class Scheduler {
  /** By the numbers of their tests. */
  readonly sittings = new Map<number, Sitting>();
  /** What keeps all tests from being played. */
  trouble: string | undefined;
  private readonly endings = new Map<number, Promise<void>>();
  private fatal: unknown;
  private alarm = new AbortController();

  constructor(
    private readonly store: Store,
    private readonly workforce: Workforce,
    private readonly hooks: SchedulerHooks,
  ) {}

  /** To be called when the queue has changed. */
  wake(): void {
    this.alarm.abort();
  }

  /** Returns whether the queue is empty. Trouble with the database throws, and leaves the tests as they are. */
  async run(untilIdle: boolean): Promise<boolean> {
    const { signal } = this.hooks;
    signal.addEventListener("abort", () => this.wake());
    try {
      await this.write(() => {
        for (const { id } of testsInTurn(this.store, ["running"], -1))
          setState(this.store, id, "waiting");
      });
      while (!signal.aborted && this.fatal === undefined) {
        this.alarm = new AbortController();
        const queued = await this.review();
        if (untilIdle && queued === 0 && this.sittings.size === 0) return true;
        await sleep(POLL_MS, undefined, { signal: this.alarm.signal }).catch(() => {});
      }
    } finally {
      for (const sitting of this.sittings.values()) sitting.stop();
      await Promise.all(this.endings.values());
    }
    if (this.fatal !== undefined && !signal.aborted) throw this.fatal;
    return false;
  }

  private write<T>(change: () => T): Promise<T> {
    const { signal, warn } = this.hooks;
    return writePatiently(this.store, change, { signal, onWarning: warn });
  }

  /** The first tests of the queue, without those that would only wait for another test's build. */
  private candidates(): Test[] {
    const builders = new Map<string, number>();
    const slow = [...this.sittings].flatMap(([id, { slowBuild }]) =>
      slowBuild ? { id, ...slowBuild } : [],
    );
    for (const { id, commit } of slow.toSorted((a, b) => b.startMs - a.startMs))
      builders.set(commit, id);
    const owners = new Set(builders.values());
    const canGoOn = ({ id, plan }: Test): boolean =>
      owners.has(id) ||
      this.sittings.get(id)?.progress !== undefined ||
      !plan.commits.some(({ commit }) => builders.has(commit));
    return testsInTurn(this.store, ["waiting", "running"], owners.size > 0 ? -1 : MAX_SITTINGS)
      .filter(canGoOn)
      .slice(0, MAX_SITTINGS + owners.size);
  }

  /** Returns how many tests it has seen in the queue. */
  private async review(): Promise<number> {
    if (this.trouble !== undefined) this.trouble = await this.workforce.trouble();
    const queue = this.candidates();
    const chosen = testsToPlay(queue, ({ id }) => this.sittings.get(id)?.stalled ?? false);
    for (const [id, sitting] of this.sittings)
      if (!chosen.some((test) => test.id === id)) sitting.stop();
    for (const { id } of chosen)
      if (!this.sittings.has(id) && this.trouble === undefined) await this.begin(id);
    return queue.length;
  }

  /** Moves a test on, unless someone has paused or cancelled it meanwhile. */
  private advance(id: number, [state, error]: Ending): Promise<Test | undefined> {
    return this.write(() => {
      const test = findTest(this.store, id);
      if (test?.state !== "waiting" && test?.state !== "running") return undefined;
      setState(this.store, id, state, error);
      return test;
    });
  }

  private async begin(id: number): Promise<void> {
    const test = await this.advance(id, ["running"]);
    if (test === undefined) return;
    const { say, warn } = this.hooks;
    say(`Test ${id} (${test.name}) is running.`);
    const session = { db: this.store.file, choices: {}, executor: this.workforce };
    const askedMs = Date.parse(eventsOf(this.store, id).at(-1)?.date ?? test.submitted);
    const hasBegun = runOfStage(this.store, test.plan, 1) !== undefined;
    const sitting = new Sitting(test, { askedMs, hasBegun }, session, (message) =>
      warn(`test ${id}: ${message}`),
    );
    this.sittings.set(id, sitting);
    const ending = this.end(sitting)
      .catch((error: unknown) => void (this.fatal ??= error))
      .finally(() => {
        this.sittings.delete(id);
        this.endings.delete(id);
        this.wake();
      });
    this.endings.set(id, ending);
  }

  private async end(sitting: Sitting): Promise<void> {
    let ending = await sitting.played.then(endingOf, (error: unknown): Ending => {
      if (sitting.stopped) return ["waiting"];
      if (isDatabaseError(error)) throw error;
      return ["error", messageOf(error)];
    });
    const [, error] = ending;
    if (error !== undefined) {
      // A server that is away would end every test in the queue, one after the other.
      this.trouble = await this.workforce.trouble();
      if (this.trouble !== undefined) {
        this.hooks.warn(`${this.trouble}; the tests wait for it`);
        ending = ["waiting"];
      }
    }
    const { id, name } = sitting.test;
    if ((await this.advance(id, ending)) !== undefined)
      this.hooks.say(`Test ${id} (${name}): ${ending.filter(Boolean).join(": ")}`);
  }
}
