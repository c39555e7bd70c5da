interface Claim {
  readonly run: object;
  readonly threads: number;
  readonly begin: (granted: boolean) => void;
}

/**
 * Shares a machine's threads between runs. Free threads go to the run that holds the fewest, and
 * then to the run that has used the least time, so that long games do not crowd out short ones.
 */
export class FairShare {
  private readonly held = new Map<object, number>();
  private readonly usedMs = new WeakMap<object, number>();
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
    if (!this.usedMs.has(run)) this.usedMs.set(run, this.levelMs);
    const granted = await new Promise<boolean>((begin) => {
      this.waiting.push({ run, threads, begin });
      this.handOut();
    });
    if (!granted) return undefined;
    const startMs = performance.now();
    try {
      return await work();
    } finally {
      this.usedMs.set(run, this.usedBy(run) + threads * (performance.now() - startMs));
      this.hold(run, -threads);
      this.handOut();
    }
  }

  /** Cancels the waiting requests of a stopped run, which could otherwise wait for another run's long games. */
  withdraw(run: object): void {
    for (const claim of this.waiting) if (claim.run === run) claim.begin(false);
    this.waiting = this.waiting.filter((claim) => claim.run !== run);
    this.handOut();
  }

  private usedBy(run: object): number {
    return this.usedMs.get(run) ?? 0;
  }

  private hold(run: object, change: number): void {
    const threads = (this.held.get(run) ?? 0) + change;
    this.free -= change;
    if (threads === 0) this.held.delete(run);
    else this.held.set(run, threads);
  }

  private handOut(): void {
    // The sort is stable, so the oldest request wins a tie.
    const [next] = this.waiting.toSorted(
      (a, b) =>
        (this.held.get(a.run) ?? 0) - (this.held.get(b.run) ?? 0) ||
        this.usedBy(a.run) - this.usedBy(b.run),
    );
    if (next === undefined || this.free < next.threads) return;
    this.waiting.splice(this.waiting.indexOf(next), 1);
    this.hold(next.run, next.threads);
    this.levelMs = this.usedBy(next.run);
    next.begin(true);
    this.handOut();
  }
}
