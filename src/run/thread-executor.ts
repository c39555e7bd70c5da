import { boardsFor } from "../formats/rounds/round-by-round.js";
import { pairingsOf } from "../formats/schedule.js";
import type { GameRunnerSetup } from "../game/game-runner.js";
import type { LiveGame } from "../game/live-game.js";
import type { ScheduledGame } from "../game/scheduled-game.js";
import { rulesKernel } from "../rules/kernel-file.js";
import { gamesPerPair } from "../store/settings.js";
import { packageFile } from "../system/package.js";
import { coreGroups } from "../system/pool/affinity.js";
import { Pool } from "../system/pool/pool.js";
import type { Assignment, BatchResult, Executor, ExecutorProvider } from "./executor.js";
import { LiveGameSlots } from "./live/slots.js";
import { readyToPlay, type Readiness } from "./preflight.js";

export interface GameWorkerSetup extends GameRunnerSetup {
  readonly rules: WebAssembly.Module;
  /** The groups of CPU cores to pin the threads to. Each new thread takes the next group. */
  readonly cores?: readonly (readonly number[])[];
  readonly liveSlots: Pick<LiveGameSlots, "count" | "memory">;
}

export interface Batch {
  readonly games: readonly ScheduledGame[];
  /** The index of the `LiveGameSlot` in which the games are published. */
  readonly liveSlot?: number;
}

/** Fast games are sent in batches that take about this long, which makes the messaging cost negligible. */
const BATCH_MS = 100;
const MAX_BATCH_SIZE = 64;

export class ThreadExecutor implements Executor {
  batchSize = 1;
  private readonly pool: Pool<GameWorkerSetup, Batch, BatchResult>;
  private readonly liveSlots: LiveGameSlots;
  private readonly freeLiveSlots: number[];
  private gameMs: number | undefined;

  constructor(
    readonly slots: number,
    setup: Omit<GameWorkerSetup, "rules" | "liveSlots">,
    workerFile = packageFile("dist/run/game-worker.js"),
  ) {
    this.liveSlots = new LiveGameSlots(slots);
    this.freeLiveSlots = Array.from({ length: slots }, (_, liveSlot) => liveSlot);
    const liveSlots = { count: slots, memory: this.liveSlots.memory };
    this.pool = new Pool(workerFile, slots, { ...setup, rules: rulesKernel(), liveSlots });
  }

  async ready(): Promise<void> {
    await Promise.all(Array.from({ length: this.slots }, () => this.pool.run({ games: [] })));
  }

  async play(games: readonly ScheduledGame[]): Promise<BatchResult> {
    const start = performance.now();
    const liveSlot = this.freeLiveSlots.pop();
    const result = await this.pool.run({ games, liveSlot }).finally(() => {
      if (liveSlot === undefined) return;
      this.liveSlots.clear(liveSlot);
      this.freeLiveSlots.push(liveSlot);
    });
    // One slow batch shrinks the next batch at once, but fast batches enlarge it only gradually.
    const latestMs = (performance.now() - start) / games.length;
    this.gameMs = Math.max(latestMs, 0.8 * (this.gameMs ?? 0) + 0.2 * latestMs);
    const fitting = Math.floor(BATCH_MS / this.gameMs);
    this.batchSize = Math.max(1, Math.min(fitting, 2 * this.batchSize, MAX_BATCH_SIZE));
    return result;
  }

  async liveGames(): Promise<LiveGame[]> {
    return this.liveSlots.games();
  }

  stop(): void {
    this.pool.stop();
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}

export function threadsFor(
  { id, players, settings }: Pick<Assignment, "id" | "players" | "settings">,
  { resources, needs, concurrency }: Readiness,
  log?: string,
): Executor {
  // A Swiss event has no pairings before it starts, so count the pairings of one round instead.
  const pairings = pairingsOf(settings, players.length, new Map()).length;
  const games = gamesPerPair(settings) * settings.pairs * (pairings || boardsFor(players.length));
  const cores = settings.pin ? coreGroups(needs.cores) : undefined;
  const setup = { resources, players, settings, log, run: id, cores };
  return new ThreadExecutor(Math.min(concurrency, games), setup);
}

/** Plays games on this machine. `log` is the file for the messages to and from the engines. */
export function localThreads(log?: string): ExecutorProvider {
  return {
    remote: false,
    async prepare(run, hooks) {
      const { players, settings, assets } = run;
      const ready = await readyToPlay(players, settings, { assets, log }, hooks);
      return {
        executorFor: ({ id }) => threadsFor({ ...run, id }, ready, log),
        concurrency: ready.concurrency,
      };
    },
  };
}
