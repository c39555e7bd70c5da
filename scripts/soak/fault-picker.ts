import { drawBelow } from "../../src/openings/seeds.js";

/** The source of every random choice, and the count of the faults injected. */
export class FaultPicker {
  readonly counts = new Map<string, number>();
  total = 0;
  private draws = 0;

  constructor(private readonly seed: number) {}

  below(bound: number): number {
    return drawBelow(bound, this.seed, this.draws++);
  }

  pick<T>(items: readonly T[]): T {
    const item = items[this.below(items.length)];
    if (item === undefined) throw new Error("there is nothing to pick from");
    return item;
  }

  /** A kind that has not been injected yet comes first, so that even a short soak has them all. */
  nextFault<T extends { readonly name: string }>(faults: readonly T[]): T {
    const untried = faults.filter(({ name }) => !this.counts.has(name));
    return this.pick(untried.length > 0 ? untried : faults);
  }

  count(name: string): void {
    this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
    this.total++;
  }
}
