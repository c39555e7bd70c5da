import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { cannotBePlayed } from "../engines/definitions/broken.js";
import { counted } from "../results/wording/numbers.js";
import { guardingChildren } from "../system/pool/children.js";
import { InstalledEngines } from "./installed.js";
import { MachineShare } from "./machine-share.js";
import type { Heartbeat } from "./messages.js";
import { announce } from "./presence.js";
import { describeServerError } from "./refusals.js";
import { QueuedRun, queuedRuns } from "./run-directory.js";
import { waitAtMost, openConnection, reachServer } from "./server.js";
import { measureTimeFactor } from "./speed.js";
import { WorkerRun, type WorkerContext } from "./worker-run.js";

export interface WorkerOptions extends Pick<
  WorkerContext,
  "name" | "threads" | "threadsGiven" | "pin" | "log" | "leaseMs" | "say" | "warn"
> {
  readonly url: string;
  /** Extra engine files, in addition to those in the `engines` folder. */
  readonly engines: readonly string[];
  /** The factor by which clocks are scaled. By default it is measured. */
  readonly timeFactor?: number;
  readonly signal: AbortSignal;
}

const POLL_MS = 250;
const ANNOUNCE_MS = 1000;

/**
 * A worker checks a declined run again at this interval, because a missing engine may have been
 * installed in the meantime.
 */
const RECONSIDER_MS = 30_000;

/**
 * This text appears in a run's JSON spec when someone is watching the run. It cannot come from an
 * engine's name, because JSON escapes the quotes in a name.
 */
const WATCHED = '"watched":true';

class WorkerLoop {
  private readonly runs = new Map<string, WorkerRun>();
  private readonly said = new Set<string>();
  private beat = 0;

  constructor(
    private readonly context: WorkerContext,
    private readonly redis: Redis,
  ) {}

  async poll(): Promise<void> {
    const specs = await queuedRuns(this.redis);
    for (const queuedRun of new Set([...this.runs.keys(), ...specs.keys()])) {
      const spec = specs.get(queuedRun) ?? null;
      if (spec !== null) await this.takePartIn(queuedRun, spec);
      else await this.drop(queuedRun);
    }
  }

  /** Retries all declined runs, which may have been declined only because the server was unreachable. */
  reconsider(): void {
    for (const run of this.runs.values()) {
      if (run.declined !== undefined) run.declinedAtMs = -Infinity;
    }
  }

  async end(): Promise<void> {
    await Promise.all([...this.runs.keys()].map((queuedRun) => this.leave(queuedRun)));
  }

  private async takePartIn(queuedRun: string, spec: string): Promise<void> {
    const { id, name, threads } = this.context;
    // The run's JSON lists the ids of the workers that are excluded for returning invalid games. An
    // id is random, so a text search is enough.
    const barred = spec.includes(id);
    const known = this.runs.get(queuedRun);
    if (!barred && performance.now() > (known?.declinedAtMs ?? Infinity) + RECONSIDER_MS)
      await this.leave(queuedRun);

    const queued = new QueuedRun(this.redis, queuedRun);
    const run =
      this.runs.get(queuedRun) ??
      new WorkerRun(this.context, queued, spec, (reason) => this.sayOnce(queuedRun, reason));
    this.runs.set(queuedRun, run);
    if (barred) run.decline("the coordinator has refused one of its games");
    const { declined, playing } = run;
    const games = spec.includes(WATCHED) ? await run.liveGames() : undefined;
    const heartbeat: Heartbeat = { name, threads, beat: this.beat++, declined, games };
    if (playing || declined !== undefined)
      await queued.sendHeartbeat(id, JSON.stringify(heartbeat));
  }

  private sayOnce(queuedRun: string, reason: string): void {
    if (!this.said.has(queuedRun + reason)) this.context.warn(`declined a run: ${reason}`);
    this.said.add(queuedRun + reason);
  }

  private async leave(queuedRun: string): Promise<void> {
    const run = this.runs.get(queuedRun);
    if (run === undefined) return;
    await run.leave();
    this.runs.delete(queuedRun);
    await waitAtMost(run.queued.removeWorker(this.context.id));
  }

  /** Leaves a withdrawn or expired run, and deletes its keys unless it has been queued again. */
  private async drop(queuedRun: string): Promise<void> {
    await this.leave(queuedRun);
    if (((await queuedRuns(this.redis)).get(queuedRun) ?? null) === null)
      await new QueuedRun(this.redis, queuedRun).sweep();
  }
}

/** Plays games from the queue until `signal` is aborted. Returns the number of games played. */
export async function work(options: WorkerOptions): Promise<number> {
  const { url, engines, name, threads, signal, say, warn } = options;
  const installed = new InstalledEngines(engines);
  for (const engine of installed.definitions().broken) warn(cannotBePlayed(engine));
  const server = await reachServer(url);
  const timeFactor = options.timeFactor ?? (await measureTimeFactor(threads));
  say(
    `${name} waits for runs at ${server.name}, with ${counted(threads, "thread")} and a time factor of ${timeFactor}.`,
  );

  const redis = openConnection(server);
  const id = randomUUID();
  const share = new MachineShare(threads);
  const loop = new WorkerLoop({ ...options, id, timeFactor, server, installed, share }, redis);
  const presence = setInterval(
    () => announce(redis, server, { id, name, threads, timeFactor, games: share.games }),
    ANNOUNCE_MS,
  );
  await guardingChildren(async () => {
    for (let before: string | undefined; !signal.aborted;) {
      const errorMessage = await loop.poll().then(() => undefined, describeServerError);
      if (before !== undefined && errorMessage === undefined) say(`${server.name} answers again.`);
      if (errorMessage !== undefined && errorMessage !== before)
        warn(`${server.name} ${errorMessage}; waiting for it`);
      if (before !== undefined) loop.reconsider();
      before = errorMessage;
      await sleep(POLL_MS, undefined, { signal }).catch(() => {});
    }
    await loop.end();
  }).finally(() => {
    clearInterval(presence);
    redis.disconnect();
  });
  return share.games;
}
