// Decides when this machine may play a batch of games. Every batch needs free threads. Games on a
// clock must also wait until no engine is being compiled.

import { once, setMaxListeners } from "node:events";
import type { GameNeeds } from "../engines/game-needs.js";
import type { ScheduledGame } from "../game/scheduled-game.js";
import type { BatchResult, Executor } from "../run/executor.js";
import { whileOnClock } from "../system/build-gate.js";
import { FairShare } from "./fair-share.js";

/** Calls `play` when the machine is free. Returns `undefined` if the run stops first. */
type TakeTurn = <T>(play: () => Promise<T>) => Promise<T | undefined>;

export interface SharingExecutor extends Executor {
  /** `ms` is the time that the games took, without the wait for free threads. */
  play(games: readonly ScheduledGame[]): Promise<BatchResult & { readonly ms: number }>;
}

export class MachineShare {
  /** The number of games in all batches that this machine has finished. */
  games = 0;
  private readonly all: FairShare;
  /**
   * Batches of games on a clock wait in this queue before they wait in `all`. So they hold no
   * threads of `all` while an engine is compiled. Also, a compilation waits only for as many
   * batches as the machine can play at the same time.
   */
  private readonly timed: FairShare;
  /** For each reserved network port, a signal that is aborted when its run releases the port. */
  private readonly ports = new Map<string, AbortSignal>();

  constructor(threads: number) {
    this.all = new FairShare(threads);
    this.timed = new FairShare(threads);
  }

  /**
   * Wraps an executor so that it shares the machine with other runs. It waits for free network
   * ports at the start, and for free threads before each batch.
   */
  wrap(executor: Executor, { cores, ports }: GameNeeds, isTimed: boolean): SharingExecutor {
    const stopped = new AbortController();
    const closed = new AbortController();
    const takeTurn = this.enter(cores, isTimed, stopped.signal);
    return {
      slots: executor.slots,
      get batchSize(): number {
        return executor.batchSize;
      },
      ready: async (onChange) => {
        await executor.ready(onChange);
        await this.reservePorts(ports, stopped.signal, closed.signal);
      },
      play: async (games) => {
        const result = await takeTurn(async () => {
          if (stopped.signal.aborted) return undefined;
          const startMs = performance.now();
          return { ...(await executor.play(games)), ms: performance.now() - startMs };
        });
        if (result?.played.length === games.length) this.games += games.length;
        return result ?? { played: [], ms: 0 };
      },
      liveGames: executor.liveGames?.bind(executor),
      stop() {
        stopped.abort();
        executor.stop();
      },
      close: () => executor.close().finally(() => closed.abort()),
    };
  }

  /**
   * Waits until no other run uses these ports, or until `stopped` is aborted. The ports then stay
   * reserved until `released` is aborted, because engines stay connected between games.
   */
  async reservePorts(
    ports: readonly string[],
    stopped: AbortSignal,
    released: AbortSignal,
  ): Promise<void> {
    while (!stopped.aborted) {
      const holder = ports
        .map((port) => this.ports.get(port))
        .find((held) => held?.aborted === false);
      if (holder === undefined) return ports.forEach((port) => this.ports.set(port, released));
      await once(holder, "abort", { signal: stopped }).catch(() => {});
    }
  }

  /** Registers a run until `stopped` is aborted. Each of its batches keeps `threads` threads busy. */
  enter(threads: number, isTimed: boolean, stopped: AbortSignal): TakeTurn {
    const run = {};
    // Every waiting batch adds a listener to this signal, so Node's listener limit is removed.
    setMaxListeners(0, stopped);
    stopped.addEventListener("abort", () => {
      this.timed.withdraw(run);
      this.all.withdraw(run);
    });
    const inShare = async <T>(share: FairShare, work: () => Promise<T>): Promise<T | undefined> =>
      stopped.aborted ? undefined : share.withThreads(run, threads, work);
    if (!isTimed) return (play) => inShare(this.all, play);
    return (play) =>
      inShare(this.timed, () => whileOnClock(() => inShare(this.all, play), stopped)).catch(
        (error: unknown) => {
          if (stopped.aborted && error === stopped.reason) return undefined;
          throw error;
        },
      );
  }
}
