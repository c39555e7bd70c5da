import { WaitingError, Worker, type Job } from "bullmq";
import { entriesOf, withFairBuilds } from "../engines/builds/run-builds.js";
import type { Download } from "../engines/definitions/cached-weights.js";
import { stretched } from "../engines/limit.js";
import { anyTimed } from "../engines/player.js";
import type { LiveGame } from "../game/live-game.js";
import { read } from "../input/values.js";
import { readyToPlay } from "../run/preflight.js";
import { ThreadExecutor } from "../run/thread-executor.js";
import { pinForProcess } from "../system/cache-entries.js";
import { InputError, messageOf } from "../system/errors.js";
import type { FileLock } from "../system/file-lock.js";
import { coreGroups } from "../system/pool/affinity.js";
import type { InstalledEngines } from "./installed.js";
import type { MachineShare, SharingExecutor } from "./machine-share.js";
import { BATCH, returnedGame, RUN_SPEC, type FinishedBatch } from "./messages.js";
import { PREFIX, type QueuedRun } from "./run-directory.js";
import { checkSignature } from "./signature.js";
import { waitAtMost, reconnectingOptions, type Server } from "./server.js";

export interface WorkerContext {
  readonly id: string;
  readonly name: string;
  readonly threads: number;
  /**
   * Whether the user set `threads`. If so, the worker plays games on a clock even if one game needs
   * more threads than that.
   */
  readonly threadsGiven: boolean;
  readonly timeFactor: number;
  readonly pin: boolean;
  readonly log?: string;
  /** If a worker is silent for this long, its batches are given to other workers. */
  readonly leaseMs: number;
  readonly server: Server;
  readonly installed: InstalledEngines;
  readonly share: MachineShare;
  readonly say: (message: string) => void;
  readonly warn: (message: string) => void;
}

/**
 * How often a batch may be retried after its worker has died. The limit is high, because the batch
 * is rarely the reason why a worker dies.
 */
const MAX_STALLS = 1000;

export class WorkerRun {
  declined: string | undefined;
  declinedAtMs = Infinity;
  private readonly left = new AbortController();
  /** Locks that stop the run's builds and weights from being removed from the cache. */
  private readonly pins: (FileLock | undefined)[] = [];
  private readonly joined: Promise<void>;
  private executor: SharingExecutor | undefined;
  private worker: Worker | undefined;
  private timeFactor = 1;
  private leaving: Promise<void> | undefined;

  constructor(
    private readonly context: WorkerContext,
    readonly queued: QueuedRun,
    spec: string,
    private readonly onDecline: (reason: string) => void,
  ) {
    this.joined = this.join(spec).catch((error: unknown) => this.decline(messageOf(error)));
  }

  get playing(): boolean {
    return this.worker !== undefined && this.declined === undefined;
  }

  async liveGames(): Promise<readonly LiveGame[]> {
    return (await this.executor?.liveGames?.()) ?? [];
  }

  decline(reason: string): void {
    if (this.left.signal.aborted) return;
    this.declined = reason.slice(0, 2000);
    this.declinedAtMs = performance.now();
    this.onDecline(reason);
    void this.leave();
  }

  /** Leaves the run, and returns unfinished batches to the queue. */
  leave(): Promise<void> {
    this.leaving ??= this.shutDown();
    return this.leaving;
  }

  private async shutDown(): Promise<void> {
    this.left.abort();
    this.executor?.stop();
    await waitAtMost(this.joined);
    await waitAtMost(this.worker?.close() ?? Promise.resolve(), 3000);
    this.worker?.disconnect().catch(() => {});
    await this.executor?.close();
    for (const pin of this.pins.splice(0)) pin?.release();
  }

  private async join(text: string): Promise<void> {
    const { threads, pin, log, leaseMs, server, installed, share, say, warn } = this.context;
    const { signal } = this.left;
    const spec = read(RUN_SPEC, JSON.parse(text));
    const found = [];
    for (const wanted of spec.players) {
      const download: Download = (hash) => {
        say(
          `Fetching the ${hash === wanted.ownBook?.hash ? "book" : "weights"} of ${wanted.name}.`,
        );
        return this.queued.download(hash, signal);
      };
      const engine = await installed.find(wanted, download, signal);
      const startOptions = { ...spec.settings, signal };
      const { signature } = wanted;
      if (signature !== undefined)
        await share.enter(1, false, signal)(() => checkSignature(engine, startOptions, signature));
      found.push(engine);
    }

    const unscaled = found.map(({ player }) => player);
    const timed = anyTimed(unscaled, spec.settings.limit);
    this.timeFactor = timed ? this.context.timeFactor : 1;
    const settings = {
      ...spec.settings,
      limit: stretched(spec.settings.limit, this.timeFactor),
      concurrency: threads,
      pin,
    };
    const built = await withFairBuilds(unscaled, signal);
    for (const entry of entriesOf(built)) this.pins.push(pinForProcess(entry));
    const players = built.map((player) => {
      const { limit } = player.definition;
      return {
        ...player,
        definition: { ...player.definition, limit: limit && stretched(limit, this.timeFactor) },
      };
    });
    const assets = new Map(found.flatMap((engine) => [...engine.assets]));
    const { resources, needs, concurrency } = await readyToPlay(
      players,
      settings,
      { assets, log, cores: threads },
      { signal, onWarning: warn },
    );
    signal.throwIfAborted();
    if (timed && needs.cores > threads && !this.context.threadsGiven) {
      throw new InputError(
        `a game on a clock needs ${needs.cores} cores, and this machine has ${threads}; with --concurrency the worker plays it all the same`,
      );
    }

    const cores = pin ? coreGroups(needs.cores) : undefined;
    const setup = { resources, players, settings, log, cores, timeFactor: this.timeFactor };
    const own = new ThreadExecutor(concurrency, setup);
    const executor = share.wrap(own, needs, timed);
    this.executor = executor;
    await executor.ready(() => {});
    signal.throwIfAborted();
    this.worker = new Worker(this.queued.id, (job, token) => this.process(executor, job, token), {
      connection: reconnectingOptions(server),
      prefix: PREFIX,
      // One batch is fetched ahead, so that no thread waits for the network.
      concurrency: concurrency + 1,
      lockDuration: leaseMs,
      stalledInterval: leaseMs / 2,
      maxStalledCount: MAX_STALLS,
      runRetryDelay: 500,
    }).on("error", () => {});
    say(`Playing ${[...new Set(players.map(({ name }) => name))].join(", ")}.`);
  }

  private async process(
    executor: SharingExecutor,
    job: Job,
    token?: string,
  ): Promise<FinishedBatch> {
    const { id, name } = this.context;
    const batch = read(BATCH, job.data);
    const { played, failure, ms } = await executor
      .play(batch)
      .catch((error: unknown) => ({ played: [], failure: messageOf(error), ms: 0 }));
    if (played.length === batch.length)
      return { id, name, timeFactor: this.timeFactor, ms, games: played.map(returnedGame) };

    // An error on this machine must not fail the run, because other machines may be able to play it.
    if (failure !== undefined) this.decline(failure);
    await job.moveToWait(token);
    throw new WaitingError();
  }
}
