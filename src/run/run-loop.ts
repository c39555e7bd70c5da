// The main loop of every run. It starts games, collects their results, and stores them.

import type { Pairing } from "../formats/format.js";
import type { PlayedGame } from "../game/record.js";
import type { Ledger } from "../results/ledger.js";
import { LOCK_TIMEOUT_MS, LOCK_WARNING_MS, writeWhenUnlocked } from "../store/lock-wait.js";
import type { Store } from "../store/store.js";
import { explained, isDatabaseError } from "../store/errors.js";
import { messageOf } from "../system/errors.js";
import { BackgroundThread } from "../system/pool/background-thread.js";
import { isLocked } from "../system/sqlite.js";
import { Dispatcher } from "./dispatcher.js";
import type { DrawTask } from "./draw-worker.js";
import type { Executor } from "./executor.js";
import { excessAmong, FaultRate, type Failure } from "./fault-rate.js";

/** Each commit waits for the disk, so fast games are committed together at this interval. */
const COMMIT_EVERY_MS = 100;

/** How long to keep retrying a locked database after the user has asked to stop. */
const LOCK_TIMEOUT_WHEN_STOPPING_MS = 1200;

/**
 * To limit memory use, a pairing's games may be at most this many batches per thread ahead of the
 * last pair that has entered its score.
 */
const BATCHES_AHEAD = 16;

export interface LoopOptions {
  readonly store: Store;
  readonly ledger: Ledger;
  readonly executor: Executor;
  readonly openingFor: (pair: number) => string;
  readonly signal?: AbortSignal;
  /** Called after games are stored, and when the executor's state changes. */
  readonly onCommit: () => void;
  readonly onWarning: (message: string) => void;
}

class RunLoop {
  private readonly dispatcher: Dispatcher;
  private readonly drawThread = new BackgroundThread<DrawTask, Pairing[]>(
    "dist/run/draw-worker.js",
  );
  private readonly faultRate: FaultRate;
  private readonly secondsBefore: number;
  private startMs = performance.now();
  private unsaved: PlayedGame[] = [];
  private inFlight = 0;
  private committedMs = -Infinity;
  private lockedSinceMs: number | undefined;
  private warnedOfLock = false;
  private stoppedMs: number | undefined;
  private failure: Failure | undefined;
  /** Too many forfeits fail a run even if its last game has been played. */
  private excessForfeits: Failure | undefined;
  private wake = (): void => {};

  constructor(private readonly options: LoopOptions) {
    this.dispatcher = new Dispatcher(options.ledger, options.openingFor);
    this.faultRate = new FaultRate(options.ledger.run.settings.maxFaultRate);
    this.secondsBefore = options.ledger.run.seconds;
    // A run that failed from too many forfeits, and has no games left, must still fail when
    // resumed.
    if (this.dispatcher.complete) {
      const { tallies, run } = options.ledger;
      this.excessForfeits = excessAmong([...tallies.values()], run.settings.maxFaultRate);
    }
  }

  async run(): Promise<void> {
    const { executor, signal, store } = this.options;
    const stop = (): void => this.stop();
    signal?.addEventListener("abort", stop);
    // Use a short timeout, because waiting for a lock inside SQLite would block signals and finished games.
    store.busyTimeoutMs = 50;

    const onChange = (): void => {
      this.wake();
      this.options.onCommit();
    };
    await executor.ready(onChange).catch((error: unknown) => this.fail(error));
    if (signal?.aborted === true) this.stop();
    this.startMs = performance.now();
    this.launch();
    while (this.inFlight > 0 || this.unsaved.length > 0) {
      await this.nextEvent();
      // Start games before the commit, because the commit waits for the disk. Start games after it
      // too, because newly counted games may allow more.
      this.launch();
      if (this.commitIsDue()) this.commit();
      this.launch();
    }

    signal?.removeEventListener("abort", stop);
    await this.drawThread.close();
    await this.close();
  }

  private get seconds(): number {
    return this.secondsBefore + (performance.now() - this.startMs) / 1000;
  }

  private stop(): void {
    this.stoppedMs ??= performance.now();
    this.options.executor.stop();
    void this.drawThread.close();
    this.wake();
  }

  private fail(error: unknown): void {
    this.failure ??= {
      error: messageOf(explained(error, this.options.store.file)),
      failure: isDatabaseError(error) ? "database" : "other",
    };
    this.stop();
  }

  private launch(): void {
    const { executor } = this.options;
    if (this.stoppedMs === undefined && this.inFlight === 0 && this.dispatcher.awaitsDraw)
      return this.track(this.draw());
    while (this.stoppedMs === undefined && this.inFlight < executor.slots) {
      const window = BATCHES_AHEAD * executor.slots * executor.batchSize;
      const games = this.dispatcher.take(executor.batchSize, window);
      if (games.length === 0) return;
      this.track(
        executor.play(games).then(({ played, failure }) => {
          this.unsaved.push(...played);
          this.excessForfeits ??= this.faultRate.add(played);
          if (failure !== undefined) return this.fail(failure);
          this.failure ??= this.excessForfeits;
          if (this.excessForfeits !== undefined) this.stop();
        }),
      );
    }
  }

  private track(work: Promise<void>): void {
    this.inFlight++;
    void work
      .catch((error: unknown) => this.fail(error))
      .finally(() => {
        this.inFlight--;
        this.wake();
      });
  }

  private async draw(): Promise<void> {
    const { ledger, store } = this.options;
    const { run, players, tallies } = ledger;
    try {
      const task = { settings: run.settings, seats: players.length, tallies };
      const pairings = await this.drawThread.run(task);
      await writeWhenUnlocked(store, () => ledger.commitDraw(pairings), this.options);
    } catch (error) {
      // The user stopped the run while a round was being paired. A resume pairs the round again.
      if (this.stoppedMs !== undefined) return;
      throw error;
    }
    this.dispatcher.openNewPairings();
    this.options.onCommit();
  }

  /** Waits until a batch finishes, a stop is requested, or the next commit is due. */
  private async nextEvent(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      if (this.unsaved.length === 0) return;
      timer = setTimeout(
        resolve,
        Math.max(1, this.committedMs + COMMIT_EVERY_MS - performance.now()),
      );
    });
    clearTimeout(timer);
  }

  private commitIsDue(): boolean {
    if (this.unsaved.length === 0) return false;
    const idle = this.inFlight < this.options.executor.slots;
    return idle || performance.now() >= this.committedMs + COMMIT_EVERY_MS;
  }

  private commit(): void {
    try {
      this.options.ledger.commit(this.unsaved, { seconds: this.seconds });
      this.dispatcher.committed(new Set(this.unsaved.map(({ pairing }) => pairing)));
      this.unsaved = [];
      this.lockedSinceMs = undefined;
      if (this.dispatcher.complete) this.stop();
      this.options.onCommit();
    } catch (error) {
      if (!isLocked(error) || !this.waitsForLock()) {
        // Discard the unsaved games. No report has shown them, and a resume plays them again.
        this.unsaved = [];
        // If the user stopped the run while the database was locked, the run is interrupted, not
        // failed.
        if (!isLocked(error) || this.options.signal?.aborted !== true) this.fail(error);
      }
    }
    this.committedMs = performance.now();
  }

  private waitsForLock(): boolean {
    const now = performance.now();
    this.lockedSinceMs ??= now;
    const lockedMs = now - this.lockedSinceMs;
    if (lockedMs >= LOCK_WARNING_MS && !this.warnedOfLock) {
      this.warnedOfLock = true;
      this.options.onWarning(
        `${this.options.store.file} is locked; finished games are held until it is free`,
      );
    }
    const stoppingMs = now - (this.stoppedMs ?? now);
    return lockedMs < LOCK_TIMEOUT_MS && stoppingMs < LOCK_TIMEOUT_WHEN_STOPPING_MS;
  }

  private async close(): Promise<void> {
    const { ledger, store } = this.options;
    const { complete } = this.dispatcher;
    const { error = null, failure = null } = (complete ? this.excessForfeits : this.failure) ?? {};
    const statusWithoutError = complete ? "finished" : "interrupted";
    const ending = {
      status: error === null ? statusWithoutError : "failed",
      error,
      failure,
      seconds: this.seconds,
    } as const;
    try {
      store.busyTimeoutMs = 250;
      const record = (): void => ledger.commit([], ending);
      if (complete) await writeWhenUnlocked(store, record, this.options);
      else record();
    } catch {
      // The games are already stored. A run whose end could not be recorded appears as interrupted,
      // and can resume.
      ledger.run = { ...ledger.run, ...ending };
    }
  }
}

/** Plays until the run finishes, is stopped or fails. The result is in `ledger.run.status`. */
export function playRun(options: LoopOptions): Promise<void> {
  return new RunLoop(options).run();
}
