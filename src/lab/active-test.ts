// A test whose engines the lab is building, or whose games it is playing.

import type { Session } from "../jobs/runner.js";
import type { ExecutorProvider } from "../run/executor.js";
import type { Progress } from "../run/progress.js";
import { stepsOfJob } from "../store/jobs.js";
import { eventsOf, type Test } from "../store/lab/tests.js";
import type { Store } from "../store/store.js";
import { buildTest, jobOfTest, playTest, type TestResult } from "./test-job.js";

/** If a test's build takes longer than this, tests of lower priority may play in the meantime. */
const SLOW_BUILD_MS = 60_000;
/** If a build takes longer than this, we assume that it was not in the cache. */
const CACHED_BUILD_MS = 5000;
const MAX_WARNINGS = 10;

export class ActiveTest {
  /** `undefined` until the test's first run begins. */
  progress: Progress | undefined;
  warnings: string[] = [];
  readonly played: Promise<TestResult | undefined>;
  private declined = false;
  private building: { readonly commit: string; readonly startMs: number } | undefined;
  private readonly stopper = new AbortController();
  private readonly startMs = performance.now();

  constructor(
    readonly test: Test,
    store: Store,
    executor: ExecutorProvider,
    onWarning: (message: string) => void,
  ) {
    const hooks: Session["hooks"] = {
      signal: this.stopper.signal,
      waitsForLock: true,
      onProgress: (progress) => {
        // The warning about an outage is withdrawn when the outage ends.
        const outage = this.progress?.outage;
        if (outage !== progress.outage)
          this.warnings = this.warnings.filter((warning) => warning !== outage);
        this.progress = progress;
        // Keep `declined` set while a worker checks the run again. During that check, the worker is
        // in neither `workers` nor `declines`.
        this.declined =
          progress.workers?.length === 0 && (this.declined || progress.declines.length > 0);
      },
      onWarning: (message) => {
        if (this.warnings.includes(message)) return;
        this.warnings = [...this.warnings, message].slice(-MAX_WARNINGS);
        onWarning(message);
      },
    };
    const onCommit = (commit: string): void => {
      this.building = { commit, startMs: performance.now() };
    };
    const job = jobOfTest(store, test);
    // When the test was last requested: its submission, or its latest resume or change.
    const askedMs = Date.parse(eventsOf(store, test.id).at(-1)?.date ?? test.submitted);
    // A test that already has a run needs no build, because it uses that run's stored engines.
    const built = stepsOfJob(store, job.id).some(({ run }) => run !== null)
      ? Promise.resolve()
      : buildTest(test, job, { signal: this.stopper.signal, askedMs }, onCommit);
    this.played = built.then(() => {
      this.building = undefined;
      return playTest(store.file, job, { given: {}, executor, hooks });
    });
  }

  /** The commit whose build the test is waiting for, if that build was not in the cache. */
  get slowBuild(): { readonly commit: string; readonly startMs: number } | undefined {
    const { building } = this;
    return building && performance.now() - building.startMs > CACHED_BUILD_MS
      ? building
      : undefined;
  }

  get stopped(): boolean {
    return this.stopper.signal.aborted;
  }

  /** True if the test cannot play, because its build is slow or every worker refuses its run. */
  get stalled(): boolean {
    if (this.progress === undefined) return performance.now() - this.startMs > SLOW_BUILD_MS;
    return this.declined;
  }

  stop(): void {
    this.stopper.abort();
  }
}
