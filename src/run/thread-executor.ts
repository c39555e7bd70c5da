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
import { Stands } from "./live/stands.js";
import { readyToPlay, type Readiness } from "./preflight.js";

export interface GameWorkerSetup extends GameRunnerSetup {
  readonly rules: WebAssembly.Module;
  /** The groups of cores to pin the threads to, in turn. */
  readonly cores?: readonly (readonly number[])[];
  readonly stands: Pick<Stands, "count" | "memory">;
}

export interface Batch {
  readonly games: readonly ScheduledGame[];
  /** Where they are shown. */
  readonly stand?: number;
}

/** Quick games travel in batches of about this length, which makes the round trip negligible. */
const BATCH_MS = 100;
const LARGEST_BATCH = 64;

/** Plays games on this machine, one at a time on each thread. */
export class ThreadExecutor implements Executor {
  batchSize = 1;
  private readonly pool: Pool<GameWorkerSetup, Batch, BatchResult>;
  private readonly stands: Stands;
  private readonly freeStands: number[];
  private gameMs: number | undefined;

  constructor(
    readonly slots: number,
    setup: Omit<GameWorkerSetup, "rules" | "stands">,
    workerFile = packageFile("dist/run/game-worker.js"),
  ) {
    this.stands = new Stands(slots);
    this.freeStands = Array.from({ length: slots }, (_, stand) => stand);
    const stands = { count: slots, memory: this.stands.memory };
    this.pool = new Pool(workerFile, slots, { ...setup, rules: rulesKernel(), stands });
  }

  async ready(): Promise<void> {
    await Promise.all(Array.from({ length: this.slots }, () => this.pool.run({ games: [] })));
  }

  async play(games: readonly ScheduledGame[]): Promise<BatchResult> {
    const start = performance.now();
    const stand = this.freeStands.pop();
    const result = await this.pool.run({ games, stand }).finally(() => {
      if (stand === undefined) return;
      this.stands.clear(stand);
      this.freeStands.push(stand);
    });
    // One slow batch shrinks the next at once; quick ones enlarge it only by degrees.
    const latestMs = (performance.now() - start) / games.length;
    this.gameMs = Math.max(latestMs, 0.8 * (this.gameMs ?? 0) + 0.2 * latestMs);
    const fitting = Math.floor(BATCH_MS / this.gameMs);
    this.batchSize = Math.max(1, Math.min(fitting, 2 * this.batchSize, LARGEST_BATCH));
    return result;
  }

  async liveGames(): Promise<LiveGame[]> {
    return this.stands.games();
  }

  stop(): void {
    this.pool.stop();
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}

/** An executor for a run that has been found ready, with no more threads than the run has games. */
export function threadsFor(
  { players, settings }: Pick<Assignment, "players" | "settings">,
  { resources, needs, concurrency }: Readiness,
  log?: string,
): Executor {
  // A Swiss event has no pairings until its first round is drawn.
  const pairings = pairingsOf(settings, players.length, new Map()).length;
  const games = gamesPerPair(settings) * settings.pairs * (pairings || boardsFor(players.length));
  const cores = settings.pin ? coreGroups(needs.cores) : undefined;
  return new ThreadExecutor(Math.min(concurrency, games), {
    resources,
    players,
    settings,
    log,
    cores,
  });
}

/** Plays on this machine. `log` is the file for the conversations with engines. */
export function localThreads(log?: string): ExecutorProvider {
  return {
    remote: false,
    async prepare(run, hooks) {
      const ready = await readyToPlay(
        run.players,
        run.settings,
        { assets: run.assets, log },
        hooks,
      );
      return { executorFor: () => threadsFor(run, ready, log), concurrency: ready.concurrency };
    },
  };
}
