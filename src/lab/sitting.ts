// A test while the lab is at work on it.

import type { Report } from "../results/report.js";
import type { Progress } from "../run/progress.js";
import type { Session } from "../run/stages/start-or-resume.js";
import type { Test } from "../store/lab/tests.js";
import { playTest } from "./play-test.js";

/** A build that takes longer lets tests of a lower priority play meanwhile. */
const BUILD_PATIENCE_MS = 60_000;
const MOST_WARNINGS = 10;

export class Sitting {
  /** `undefined` until its first run begins. */
  progress: Progress | undefined;
  warnings: string[] = [];
  readonly played: Promise<Report | undefined>;
  private declined = false;
  private readonly stopper = new AbortController();
  private readonly startMs = performance.now();

  constructor(
    readonly test: Test,
    session: Omit<Session, "hooks">,
    onWarning: (message: string) => void,
  ) {
    this.played = playTest(test, {
      ...session,
      hooks: {
        signal: this.stopper.signal,
        onProgress: (progress) => {
          this.progress = progress;
          // A worker that reconsiders the run is for a while neither at work nor declining.
          this.declined =
            progress.workers?.length === 0 && (this.declined || progress.declines.length > 0);
        },
        onWarning: (message) => {
          if (this.warnings.includes(message)) return;
          this.warnings = [...this.warnings, message].slice(-MOST_WARNINGS);
          onWarning(message);
        },
      },
    });
  }

  get stopped(): boolean {
    return this.stopper.signal.aborted;
  }

  /** Whether it uses no cores, and is not about to: its build drags on, or every worker declines it. */
  get stalled(): boolean {
    if (this.progress === undefined) return performance.now() - this.startMs > BUILD_PATIENCE_MS;
    return this.declined;
  }

  stop(): void {
    this.stopper.abort();
  }
}
