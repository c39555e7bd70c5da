/** A worker's threads, shared between its runs. A free one goes to the run that holds fewest. */
export class FairShare {
  private readonly held = new Map<object, number>();
  private readonly waiting: { readonly run: object; readonly begin: () => void }[] = [];

  constructor(private free: number) {}

  async withThread<T>(run: object, work: () => Promise<T>): Promise<T> {
    await new Promise<void>((begin) => {
      this.waiting.push({ run, begin });
      this.handOut();
    });
    try {
      return await work();
    } finally {
      this.free++;
      this.count(run, -1);
      this.handOut();
    }
  }

  private count(run: object, change: number): void {
    const threads = (this.held.get(run) ?? 0) + change;
    if (threads === 0) this.held.delete(run);
    else this.held.set(run, threads);
  }

  private handOut(): void {
    // The sort is stable, so among equals the longest wait ends first.
    const [next] = this.waiting.toSorted(
      (a, b) => (this.held.get(a.run) ?? 0) - (this.held.get(b.run) ?? 0),
    );
    if (next === undefined || this.free === 0) return;
    this.waiting.splice(this.waiting.indexOf(next), 1);
    this.free--;
    this.count(next.run, 1);
    next.begin();
  }
}
