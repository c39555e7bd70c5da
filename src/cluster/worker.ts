// A worker: it watches the server for runs, and plays those that it has the engines for.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { cannotBePlayed } from "../engines/definitions/broken.js";
import { counted } from "../results/wording/numbers.js";
import { sumOver } from "../stats/counts.js";
import { guardingChildren } from "../system/pool/children.js";
import { InstalledEngines } from "./installed.js";
import { MachineShare } from "./machine-share.js";
import type { Heartbeat } from "./messages.js";
import { announce } from "./presence.js";
import { troubleIn } from "./refusals.js";
import { RunDirectory } from "./run-directory.js";
import { waitAtMost, openConnection, reachServer } from "./server.js";
import { measureTimeFactor } from "./speed.js";
import { WorkerRun, type WorkerContext } from "./worker-run.js";

export interface WorkerOptions extends Pick<
  WorkerContext,
  "name" | "threads" | "threadsGiven" | "pin" | "log" | "leaseMs" | "say" | "warn"
> {
  readonly url: string;
  /** Definitions besides those in the folder `engines`. */
  readonly engines: readonly string[];
  /** Measured if it is not given. */
  readonly timeFactor?: number;
  readonly signal: AbortSignal;
}

const POLL_MS = 250;
const ANNOUNCE_MS = 1000;

/** A run that was declined is looked at again this often, since its engines may have been installed. */
const RECONSIDER_MS = 30_000;

/** In a spec's JSON. Quotes inside a name are escaped, so that no name can pass for this. */
const WATCHED = '"watched":true';

class WorkerLoop {
  private gamesOfRunsLeft = 0;
  private readonly runs = new Map<string, WorkerRun>();
  private readonly said = new Set<string>();
  private beat = 0;

  constructor(private readonly context: WorkerContext) {}

  get games(): number {
    return this.gamesOfRunsLeft + sumOver([...this.runs.values()], ({ games }) => games);
  }

  async poll(): Promise<void> {
    const { directory } = this.context;
    const postings = await directory.postings();
    for (const posting of new Set([...this.runs.keys(), ...postings.keys()])) {
      const spec = postings.get(posting) ?? null;
      if (spec !== null) await this.takePartIn(posting, spec);
      else await this.drop(posting);
    }
  }

  /** A run may have been declined only because the server was away. */
  reconsider(): void {
    for (const run of this.runs.values()) {
      if (run.declined !== undefined) run.declinedAtMs = -Infinity;
    }
  }

  async end(): Promise<void> {
    await Promise.all([...this.runs.keys()].map((posting) => this.leave(posting)));
  }

  private async takePartIn(posting: string, spec: string): Promise<void> {
    const { id, name, threads, directory } = this.context;
    // The id is random, so it stands in the spec only if it has been barred.
    const barred = spec.includes(id);
    const known = this.runs.get(posting);
    if (!barred && performance.now() > (known?.declinedAtMs ?? Infinity) + RECONSIDER_MS)
      await this.leave(posting);

    const run =
      this.runs.get(posting) ??
      new WorkerRun(this.context, posting, spec, (reason) => this.sayOnce(posting, reason));
    this.runs.set(posting, run);
    if (barred) run.decline("the coordinator has refused one of its games");
    const { declined, playing } = run;
    const games = spec.includes(WATCHED) ? await run.liveGames() : undefined;
    const heartbeat: Heartbeat = { name, threads, beat: this.beat++, declined, games };
    if (playing || declined !== undefined)
      await directory.sendHeartbeat(posting, id, JSON.stringify(heartbeat));
  }

  private sayOnce(posting: string, reason: string): void {
    if (!this.said.has(posting + reason)) this.context.warn(`declined a run: ${reason}`);
    this.said.add(posting + reason);
  }

  private async leave(posting: string): Promise<void> {
    const run = this.runs.get(posting);
    if (run === undefined) return;
    await run.leave();
    this.runs.delete(posting);
    this.gamesOfRunsLeft += run.games;
    await waitAtMost(this.context.directory.removeWorker(posting, this.context.id));
  }

  /** Leaves a run that is gone, and removes its keys unless its coordinator has posted it again. */
  private async drop(posting: string): Promise<void> {
    await this.leave(posting);
    const { directory } = this.context;
    if (((await directory.postings()).get(posting) ?? null) === null)
      await directory.sweep(posting);
  }
}

/** Works until the signal, and returns the number of games played. */
export async function work(options: WorkerOptions): Promise<number> {
  const { url, engines, threads, signal, say, warn } = options;
  const installed = new InstalledEngines(engines);
  for (const engine of installed.definitions().broken) warn(cannotBePlayed(engine));
  const server = await reachServer(url);
  const timeFactor = options.timeFactor ?? (await measureTimeFactor(threads));
  say(
    `${options.name} waits for runs at ${server.name}, with ${counted(threads, "thread")} and a time factor of ${timeFactor}.`,
  );

  const redis = openConnection(server);
  const id = randomUUID();
  const loop = new WorkerLoop({
    ...options,
    id,
    timeFactor,
    server,
    directory: new RunDirectory(redis),
    installed,
    share: new MachineShare(threads),
  });
  const presence = setInterval(
    () =>
      announce(redis, server, { id, name: options.name, threads, timeFactor, games: loop.games }),
    ANNOUNCE_MS,
  );
  await guardingChildren(async () => {
    for (let before: string | undefined; !signal.aborted;) {
      const trouble = await loop.poll().then(() => undefined, troubleIn);
      if (before !== undefined && trouble === undefined) say(`${server.name} answers again.`);
      if (trouble !== undefined && trouble !== before)
        warn(`${server.name} ${trouble}; waiting for it`);
      if (before !== undefined) loop.reconsider();
      before = trouble;
      await sleep(POLL_MS, undefined, { signal }).catch(() => {});
    }
    await loop.end();
  }).finally(() => {
    clearInterval(presence);
    redis.disconnect();
  });
  return loop.games;
}
