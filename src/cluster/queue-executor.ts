// An executor whose games are played by workers. BullMQ handles leases, retries and stalled jobs.
// BullMQ cannot detect that the server has lost its data, so this class adds lost jobs again.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, QueueEvents } from "bullmq";
import type { Redis } from "ioredis";
import type { LiveGame } from "../game/live-game.js";
import type { PlayedGame } from "../game/record.js";
import type { ScheduledGame } from "../game/scheduled-game.js";
import type { Assignment, BatchResult, Decline, Executor, LiveWorker } from "../run/executor.js";
import { sumOver } from "../stats/counts.js";
import { gamesPerPair } from "../store/settings.js";
import { InputError, messageOf, RunError } from "../system/errors.js";
import { audited } from "./audit.js";
import { FINISHED_BATCH, runSpecOf, type Signatures } from "./messages.js";
import { describeServerError } from "./refusals.js";
import { Roster } from "./roster.js";
import { PREFIX, QueuedRun, queuedRuns } from "./run-directory.js";
import { waitAtMost, openConnection, reconnectingOptions, type Server } from "./server.js";
import { weightsOnOffer } from "./weight-transfer.js";

const POLL_MS = 1000;
const BATCH_MS = 500;
const MAX_BATCH_SIZE = 200;

/** The length of the result stream. If a result is dropped, its batch is played again. */
const KEPT_EVENTS = 5000;

const JOB_OPTIONS = {
  attempts: 5,
  backoff: { type: "fixed", delay: 500 },
  removeOnComplete: true,
  removeOnFail: true,
};

interface Pending {
  readonly games: readonly ScheduledGame[];
  readonly resolve: (result: BatchResult) => void;
  /**
   * Whether the job was missing from the server at the last poll. A job that has just finished is
   * also missing, so a job counts as lost only if it is missing at two polls in a row.
   */
  missed: boolean;
}

export class QueueExecutor implements Executor {
  batchSize: number;
  private readonly redis: Redis;
  private readonly run: QueuedRun;
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  private readonly roster: Roster;
  private readonly weights: ReadonlyMap<string, Uint8Array>;
  private readonly pending = new Map<string, Pending>();
  private readonly barred = new Set<string>();
  private readonly stopped = new AbortController();
  private polling: Promise<void> | undefined;
  private uploading: Promise<void> | undefined;
  private uploadError: string | undefined;
  private askedMs = -Infinity;
  private jobs = 0;
  private gameMs: number | undefined;
  outage: string | undefined;

  constructor(
    private readonly server: Server,
    private readonly assignment: Assignment,
    private readonly signatures?: Signatures,
  ) {
    this.batchSize = gamesPerPair(assignment.settings);
    this.weights = weightsOnOffer(assignment);
    this.redis = openConnection(server);
    this.run = new QueuedRun(this.redis, `${assignment.uid}-${randomUUID().slice(0, 8)}`);
    this.roster = new Roster(assignment.onWarning);
    const shared = { connection: reconnectingOptions(server), prefix: PREFIX };
    this.queue = new Queue(this.run.id, {
      ...shared,
      defaultJobOptions: JOB_OPTIONS,
      streams: { events: { maxLen: KEPT_EVENTS } },
    });
    this.events = new QueueEvents(this.run.id, { ...shared, lastEventId: "0" });
    // `pollServer` detects and reports an unreachable server, so these errors are ignored.
    this.queue.on("error", () => {});
    this.events.on("error", () => {});
    this.events.on("completed", ({ jobId, returnvalue }) => this.receive(jobId, returnvalue));
    this.events.on("failed", ({ jobId, failedReason }) =>
      this.settle(jobId, { played: [], failure: `a batch keeps failing: ${failedReason}` }),
    );
  }

  get workers(): readonly LiveWorker[] {
    return this.roster.live;
  }

  get declines(): readonly Decline[] {
    return this.roster.declines;
  }

  /** Two batches for each worker thread: one being played, and one waiting. */
  get slots(): number {
    return 2 + 2 * sumOver(this.workers, ({ threads }) => threads);
  }

  async ready(onChange: () => void): Promise<void> {
    await this.replaceEarlierQueues().catch((error: unknown) => {
      throw new RunError(`${this.server.name} ${describeServerError(error)}`);
    });
    this.polling = this.pollServer(onChange);
  }

  private async replaceEarlierQueues(): Promise<void> {
    // Remove any queue that a killed coordinator of this run left behind.
    for (const id of (await queuedRuns(this.redis)).keys()) {
      if (!id.startsWith(this.assignment.uid)) continue;
      const earlier = new QueuedRun(this.redis, id);
      await earlier.withdraw();
      await earlier.sweep();
    }
    await this.post();
  }

  play(games: readonly ScheduledGame[]): Promise<BatchResult> {
    return new Promise((resolve) => this.submit({ games, resolve, missed: false }));
  }

  async liveGames(): Promise<readonly LiveGame[]> {
    const known = this.watched;
    this.askedMs = performance.now();
    if (!known && !this.stopped.signal.aborted) await this.post();
    this.roster.update(await this.run.heartbeats());
    return this.roster.games;
  }

  private get watched(): boolean {
    return performance.now() - this.askedMs < 2 * POLL_MS;
  }

  stop(): void {
    this.stopped.abort();
    for (const job of this.pending.keys()) this.settle(job, { played: [] });
  }

  async close(): Promise<void> {
    this.stop();
    await waitAtMost(this.cleanUp());
    await waitAtMost(Promise.all([this.queue.close(), this.events.close()]), 200);
    for (const user of [this.queue, this.events]) user.disconnect().catch(() => {});
    this.redis.disconnect();
  }

  private async cleanUp(): Promise<void> {
    await this.polling;
    await this.run.withdraw();
    await this.uploading;
    // Wait until the workers have left the queue. A worker that leaves later deletes its own keys.
    for (let poll = 0; poll < 20 && Object.keys(await this.run.heartbeats()).length > 0; poll++)
      await sleep(50);
    await this.run.sweep();
  }

  /** Each attempt gets a new job id, so that a late result for an earlier attempt is ignored. */
  private submit(pending: Pending): void {
    const jobId = `batch-${++this.jobs}`;
    this.pending.set(jobId, pending);
    // If adding the job fails, `replaceLostJobs` adds it again later.
    this.queue.add("games", pending.games, { jobId }).catch(() => {});
  }

  private resubmit(job: string, pending: Pending): void {
    this.pending.delete(job);
    this.submit({ ...pending, missed: false });
  }

  private settle(job: string, result: BatchResult): void {
    this.pending.get(job)?.resolve(result);
    this.pending.delete(job);
  }

  private receive(job: string, value: unknown): void {
    const pending = this.pending.get(job);
    if (pending === undefined) return;
    const delivery = FINISHED_BATCH.safeParse(value).data;
    try {
      if (delivery?.games.length !== pending.games.length)
        throw new InputError("it is not a delivery of this batch");
      if (this.barred.has(delivery.id)) return this.resubmit(job, pending);
      const worker = { name: delivery.name, timeFactor: delivery.timeFactor };
      const played = delivery.games.flatMap((game, index): PlayedGame[] => {
        const scheduled = pending.games[index];
        return scheduled === undefined
          ? []
          : [{ ...scheduled, worker, record: audited(this.assignment, scheduled, game) }];
      });
      this.fitBatches(delivery.ms / played.length);
      this.settle(job, { played });
    } catch (error) {
      if (delivery !== undefined) this.barred.add(delivery.id);
      this.assignment.onWarning(
        `a game from the worker ${delivery?.name ?? "?"} is refused, and played again: ${messageOf(error)}`,
      );
      this.resubmit(job, pending);
    }
  }

  private fitBatches(latestMs: number): void {
    this.gameMs = 0.8 * (this.gameMs ?? latestMs) + 0.2 * latestMs;
    const pair = gamesPerPair(this.assignment.settings);
    const fitting = Math.min(BATCH_MS / this.gameMs, 2 * this.batchSize, MAX_BATCH_SIZE);
    this.batchSize = pair * Math.max(1, Math.floor(fitting / pair));
  }

  private post(): Promise<void> {
    const terms = runSpecOf(this.assignment, this.barred, this.signatures);
    const spec = this.watched ? { ...terms, watched: true } : terms;
    return this.run.post(JSON.stringify(spec), this.weights);
  }

  /**
   * Uploads in the background, so that polling continues and the run does not expire on the server.
   * If the upload fails, the next poll resumes it.
   */
  private uploadWeights(): void {
    const { signal } = this.stopped;
    this.uploading ??= this.run
      .uploadWanted(this.weights, signal)
      .catch((error: unknown) => {
        const errorMessage = describeServerError(error);
        if (errorMessage !== this.uploadError && !signal.aborted)
          this.assignment.onWarning(
            `the weights wait to be sent: ${this.server.name} ${errorMessage}`,
          );
        this.uploadError = errorMessage;
      })
      .finally(() => (this.uploading = undefined));
  }

  private async replaceLostJobs(): Promise<void> {
    const asked = new Map(this.pending);
    const held = new Set(await this.queue.getRanges(["waiting", "active", "delayed"], 0, -1));
    for (const [job, pending] of asked) {
      if (held.has(job)) pending.missed = false;
      else if (pending.missed && this.pending.has(job)) this.resubmit(job, pending);
      else pending.missed = true;
    }
  }

  private async pollServer(onChange: () => void): Promise<void> {
    const { signal } = this.stopped;
    while (!signal.aborted) {
      try {
        await this.post();
        if (this.weights.size > 0) this.uploadWeights();
        this.roster.update(await this.run.heartbeats());
        // Limit the wait, because BullMQ's connection would wait forever if the server became
        // unreachable now.
        await waitAtMost(this.replaceLostJobs());
        this.outage = undefined;
      } catch (error) {
        const outage = `${this.server.name} ${describeServerError(error)}; the run waits for it`;
        if (outage !== this.outage && !signal.aborted) this.assignment.onWarning(outage);
        this.outage = outage;
        this.roster.update({});
      }
      if (!signal.aborted) onChange();
      await sleep(this.workers.length === 0 ? POLL_MS / 5 : POLL_MS, undefined, {
        signal,
      }).catch(() => {});
    }
  }
}
