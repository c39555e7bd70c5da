import type { Ledger } from "./ledger.js";
import {
  pairingsOf,
  pairsDue,
  scheduleGame,
  type Pairing,
  type ScheduledGame,
} from "./schedule.js";
import { pairsIssuable } from "./spsa.js";

/** Hands out each game that a run is missing, once, keeping its pairings level with each other. */
export class Dispatcher {
  /** For each pairing, the number of the first game not yet handed out. */
  private readonly cursors = new Map<number, number>();

  constructor(
    private readonly ledger: Ledger,
    private readonly openingFor: (pair: number) => string,
  ) {}

  /** The pairings that still have pairs to count. */
  openPairings(): Pairing[] {
    const { run, players, tallies } = this.ledger;
    return pairingsOf(run.settings, players.length, tallies).filter(({ number }) => {
      const tally = tallies.get(number);
      return (tally?.pairs ?? 0) < pairsDue(run.settings, tally);
    });
  }

  /** About `count` games, none more than `window` pairs ahead of the counting. */
  take(count: number, window: number): ScheduledGame[] {
    const open = this.openPairings();
    const games: ScheduledGame[] = [];
    const splitsPair = (): boolean => count > 1 && (games.at(-1)?.number ?? 1) % 2 === 0;
    while (games.length < count || splitsPair()) {
      let next: { pairing: Pairing; number: number } | undefined;
      for (const pairing of open) {
        const number = this.nextNumber(pairing.number, window);
        if (number !== undefined && (next === undefined || number >> 1 < next.number >> 1)) {
          next = { pairing, number };
        }
      }
      if (next === undefined) break;
      this.cursors.set(next.pairing.number, next.number + 1);
      games.push(
        scheduleGame(
          this.ledger.run.settings,
          this.openingFor,
          next.pairing,
          next.number,
          this.ledger.tallies.get(next.pairing.number),
        ),
      );
    }
    return games;
  }

  private nextNumber(pairing: number, window: number): number | undefined {
    const tally = this.ledger.tallies.get(pairing);
    const dealtWith = tally?.pairs ?? 0;
    let number = this.cursors.get(pairing) ?? 2 * dealtWith;
    while (this.ledger.has(pairing, number)) number++;
    const { settings } = this.ledger.run;
    const issuable = settings.spsa === undefined ? Infinity : pairsIssuable(settings.spsa, tally);
    const pairs = Math.min(pairsDue(settings, tally), dealtWith + window, issuable);
    return number < 2 * pairs ? number : undefined;
  }
}
