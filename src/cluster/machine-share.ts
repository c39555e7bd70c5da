// When a worker or a lab may play a batch: once it has its threads, and on a clock once no build runs.

import { once, setMaxListeners } from "node:events";
import { whileOnClock } from "../system/build-gate.js";
import { FairShare } from "./fair-share.js";

/** Calls `play` when its turn has come. `undefined` if the run stops before that. */
export type TakeTurn = <T>(play: () => Promise<T>) => Promise<T | undefined>;

export class MachineShare {
  private readonly all: FairShare;
  /**
   * Batches on a clock queue here first. So they hold no threads while a build runs, and a build
   * waits for no more of them than can be played at once.
   */
  private readonly timed: FairShare;
  /** For each fixed port, a signal that is aborted when the run that holds it lets go. */
  private readonly ports = new Map<string, AbortSignal>();

  constructor(threads: number) {
    this.all = new FairShare(threads);
    this.timed = new FairShare(threads);
  }

  /**
   * Waits until no other run holds any of these ports, or until `stopped`. The run then holds them until
   * `released`, and not just for a batch, because its engines stay connected between games.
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

  /** Enters a run, each of whose batches keeps `threads` busy, until `stopped` is aborted. */
  enter(threads: number, isTimed: boolean, stopped: AbortSignal): TakeTurn {
    const run = {};
    // Each waiting batch listens to the signal.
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
