const WINDOW_MS = 120_000;

export class GameRate {
  private readings: { readonly atMs: number; readonly games: number }[] = [];

  /** Records the total number of games played so far, with the current time. */
  note(games: number): void {
    const atMs = performance.now();
    const recent = this.readings.filter((reading) => atMs - reading.atMs < WINDOW_MS);
    this.readings = [...recent, { atMs, games }];
  }

  get perSecond(): number {
    const [first, last] = [this.readings[0], this.readings.at(-1)];
    if (first === undefined || last === undefined || first === last) return 0;
    return (1000 * (last.games - first.games)) / (last.atMs - first.atMs);
  }
}
