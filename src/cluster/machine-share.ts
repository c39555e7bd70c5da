// When a worker or a lab may play a batch: once it has its threads, and on a clock once no build runs.

import { setMaxListeners } from "node:events";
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

  constructor(threads: number) {
    this.all = new FairShare(threads);
    this.timed = new FairShare(threads);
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
