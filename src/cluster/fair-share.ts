/** What a run is using now, and has used so far. */
interface Usage {
  threads: number;
  usedMs: number;
}

interface Claim {
  readonly usage: Usage;
  readonly threads: number;
  readonly begin: (granted: boolean) => void;
}

/**
 * Shares a machine's threads between runs. Free threads go to the run that holds the fewest. In a
 * tie they go to the run that has used the least time, so that a run with long games does not take
 * most of the time from a run with short games.
 */
export class FairShare {
  private readonly usages = new WeakMap<object, Usage>();
  /** The time used by the run that most recently got threads. A new run's used time starts here. */
  private levelMs = 0;
  private waiting: Claim[] = [];
  private free: number;

  constructor(private readonly all: number) {
    this.free = all;
  }

  /** Runs `work` when enough threads are free. Returns `undefined` if the run stops first. */
  async withThreads<T>(
    run: object,
    wanted: number,
    work: () => Promise<T>,
  ): Promise<T | undefined> {
    const threads = Math.min(wanted, this.all);
    const usage = this.usages.get(run) ?? { threads: 0, usedMs: this.levelMs };
    this.usages.set(run, usage);
    const granted = await new Promise<boolean>((begin) => {
      this.waiting.push({ usage, threads, begin });
      this.handOut();
    });
    if (!granted) return undefined;
    const startMs = performance.now();
    try {
      return await work();
    } finally {
      usage.usedMs += threads * (performance.now() - startMs);
      usage.threads -= threads;
      this.free += threads;
      this.handOut();
    }
  }

  /** Cancels a stopped run's requests, so that the run need not wait for another run's long games. */
  withdraw(run: object): void {
    const usage = this.usages.get(run);
    for (const claim of this.waiting) if (claim.usage === usage) claim.begin(false);
    this.waiting = this.waiting.filter((claim) => claim.usage !== usage);
    this.handOut();
  }

  private handOut(): void {
    // The sort is stable, so the oldest request wins a tie.
    const [next] = this.waiting.toSorted(
      ({ usage: a }, { usage: b }) => a.threads - b.threads || a.usedMs - b.usedMs,
    );
    if (next === undefined || this.free < next.threads) return;
    this.waiting.splice(this.waiting.indexOf(next), 1);
    next.usage.threads += next.threads;
    this.free -= next.threads;
    this.levelMs = next.usage.usedMs;
    next.begin(true);
    this.handOut();
  }
}
