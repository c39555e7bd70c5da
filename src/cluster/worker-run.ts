import { WaitingError, Worker, type Job } from "bullmq";
import { entriesOf, withFairBuilds } from "../engines/builds/run-builds.js";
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
import type { MachineShare, TakeTurn } from "./machine-share.js";
import { BATCH, returnedGame, RUN_SPEC, type FinishedBatch } from "./messages.js";
import { PREFIX, type RunDirectory } from "./run-directory.js";
import { checkSignature } from "./signature.js";
import { waitAtMost, reconnectingOptions, type Server } from "./server.js";

export interface WorkerContext {
  readonly id: string;
  readonly name: string;
  readonly threads: number;
  /** Whether the user set `threads`. If so, games on a clock are played even if they need more. */
  readonly threadsGiven: boolean;
  readonly timeFactor: number;
  readonly pin: boolean;
  readonly log?: string;
  /** If a worker is silent for this long, its batches are given to other workers. */
  readonly leaseMs: number;
  readonly server: Server;
  readonly directory: RunDirectory;
  readonly installed: InstalledEngines;
  readonly share: MachineShare;
  readonly say: (message: string) => void;
  readonly warn: (message: string) => void;
}

/** How often a batch is retried after its worker dies, which is not the fault of the batch. */
const MAX_STALLS = 1000;

export class WorkerRun {
  declined: string | undefined;
  declinedAtMs = Infinity;
  games = 0;
  private readonly left = new AbortController();
  /** Aborted once the run's engines have been closed. */
  private readonly closed = new AbortController();
  /** Locks that stop the run's builds and weights from being removed from the cache. */
  private readonly pins: (FileLock | undefined)[] = [];
  private readonly joined: Promise<void>;
  private executor: ThreadExecutor | undefined;
  private worker: Worker | undefined;
  private timeFactor = 1;
  private leaving: Promise<void> | undefined;

  constructor(
    private readonly context: WorkerContext,
    private readonly queuedRun: string,
    spec: string,
    private readonly onDecline: (reason: string) => void,
  ) {
    this.joined = this.join(spec).catch((error: unknown) => this.decline(messageOf(error)));
  }

  get playing(): boolean {
    return this.worker !== undefined && this.declined === undefined;
  }

  async liveGames(): Promise<LiveGame[]> {
    return (await this.executor?.liveGames()) ?? [];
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
    this.closed.abort();
    for (const pin of this.pins.splice(0)) pin?.release();
  }

  private async join(text: string): Promise<void> {
    const { threads, pin, log, leaseMs, server, directory, installed, share, say, warn } =
      this.context;
    const spec = read(RUN_SPEC, JSON.parse(text));
    const found = [];
    for (const wanted of spec.players) {
      const { signal } = this.left;
      const engine = await installed.find(
        wanted,
        (hash) => {
          say(`Fetching the weights of ${wanted.name}.`);
          return directory.download(this.queuedRun, hash, signal);
        },
        signal,
      );
      const startOptions = { ...spec.settings, signal };
      const { signature } = wanted;
      if (signature !== undefined)
        await share.enter(1, false, signal)(() => checkSignature(engine, startOptions, signature));
      found.push(engine);
    }

    const timed = anyTimed(
      found.map(({ player }) => player),
      spec.settings.limit,
    );
    this.timeFactor = timed ? this.context.timeFactor : 1;
    const settings = {
      ...spec.settings,
      limit: stretched(spec.settings.limit, this.timeFactor),
      concurrency: threads,
      pin,
    };
    const built = await withFairBuilds(
      found.map(({ player }) => player),
      this.left.signal,
    );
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
      { signal: this.left.signal, onWarning: warn },
    );
    this.left.signal.throwIfAborted();
    if (timed && needs.cores > threads && !this.context.threadsGiven) {
      throw new InputError(
        `a game on a clock needs ${needs.cores} cores, and this machine has ${threads}; with --concurrency the worker plays it all the same`,
      );
    }

    const executor = new ThreadExecutor(concurrency, {
      resources,
      players,
      settings,
      log,
      cores: pin ? coreGroups(needs.cores) : undefined,
    });
    this.executor = executor;
    await executor.ready();
    await share.reservePorts(needs.ports, this.left.signal, this.closed.signal);
    this.left.signal.throwIfAborted();
    const takeTurn = share.enter(needs.cores, timed, this.left.signal);
    const process = (job: Job, token?: string): Promise<FinishedBatch> =>
      this.process(executor, takeTurn, job, token);
    this.worker = new Worker(this.queuedRun, process, {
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
    executor: ThreadExecutor,
    takeTurn: TakeTurn,
    job: Job,
    token: string | undefined,
  ): Promise<FinishedBatch> {
    const { id, name } = this.context;
    const batch = read(BATCH, job.data);
    const outcome = await takeTurn(async () => {
      const start = performance.now();
      const result = this.left.signal.aborted
        ? { played: [] }
        : await executor
            .play(batch)
            .catch((error: unknown) => ({ played: [], failure: messageOf(error) }));
      return { failure: undefined, ...result, ms: performance.now() - start };
    });
    const { played = [], failure, ms = 0 } = outcome ?? {};
    if (played.length === batch.length) {
      this.games += played.length;
      return { id, name, timeFactor: this.timeFactor, ms, games: played.map(returnedGame) };
    }

    // An error on this machine must not fail the run, because other machines may be able to play it.
    if (failure !== undefined) this.decline(failure);
    await job.moveToWait(token);
    throw new WaitingError();
  }
}
