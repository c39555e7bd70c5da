// Decides when a worker or lab may play a batch. It needs free threads, and timed games also wait
// for builds.

import { once, setMaxListeners } from "node:events";
import { whileOnClock } from "../system/build-gate.js";
import { FairShare } from "./fair-share.js";

/** Calls `play` when its turn has come. `undefined` if the run stops before that. */
export type TakeTurn = <T>(play: () => Promise<T>) => Promise<T | undefined>;

export class MachineShare {
  private readonly all: FairShare;
  /**
   * Timed batches queue here first, so that they hold no threads while a build runs, and a build
   * waits only for as many of them as can be played at once.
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

  /** Registers a run until `stopped` is aborted. Each of its batches keeps `threads` threads busy. */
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
