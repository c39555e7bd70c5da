import type { Pairing } from "../formats/format.js";
import { formatOf } from "../formats/registry.js";
import { pairingsOf, pairingsToCome, pairsDue, scheduleGame } from "../formats/schedule.js";
import { MOST_ENGINES } from "../game/game-runner.js";
import type { ScheduledGame } from "../game/scheduled-game.js";
import type { Ledger } from "../results/ledger.js";

/**
 * In a round robin so many engines meet each opponent in turn. A thread then keeps them running,
 * with that opponent and the one before, and starts one engine for several pairings.
 */
const PLAYING_TOGETHER = MOST_ENGINES - 2;

/**
 * Hands out each game that a run is missing, once. Its pairings take turns, a pair at a time, which
 * keeps them level with each other. The cost of a game does not depend on how many there are.
 */
export class Dispatcher {
  /** The pairings that still have pairs to count, by their numbers. */
  private readonly open = new Map<number, Pairing>();
  /** For each pairing, the number of the first game not yet handed out. */
  private readonly cursors = new Map<number, number>();
  /** The pairings yet to have their turn in this lap, the next one last, and those for the next lap. */
  private lap: Pairing[] = [];
  private nextLap: Pairing[] = [];
  /** The pairings that have nothing to hand out until more of their games are counted. */
  private readonly resting = new Set<Pairing>();
  private widestWindow = 0;
  private morePairingsToCome = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly openingFor: (pair: number) => string,
  ) {
    this.admit();
  }

  /** Whether every pair has been counted. */
  get complete(): boolean {
    return this.open.size === 0;
  }

  /** To be told of the pairings whose games the ledger has just taken. */
  committed(pairings: Iterable<number>): void {
    const before = this.open.size;
    for (const number of pairings) {
      const pairing = this.open.get(number);
      if (pairing === undefined) continue;
      const rested = this.resting.delete(pairing);
      if (!this.isOpen(number)) this.open.delete(number);
      else if (rested) this.nextLap.push(pairing);
    }
    if (this.open.size < before && this.morePairingsToCome) this.admit();
  }

  /** About `count` games, none more than `window` pairs ahead of the counting. */
  take(count: number, window: number): ScheduledGame[] {
    if (window > this.widestWindow) {
      this.widestWindow = window;
      for (const pairing of this.resting) this.nextLap.push(pairing);
      this.resting.clear();
    }

    const { run, tallies } = this.ledger;
    const games: ScheduledGame[] = [];
    const splitsPair = (): boolean => count > 1 && (games.at(-1)?.number ?? 1) % 2 === 0;
    while (games.length < count || splitsPair()) {
      if (this.lap.length === 0) [this.lap, this.nextLap] = [this.nextLap.toReversed(), []];
      const pairing = this.lap.pop();
      if (pairing === undefined) break;
      const number = this.nextNumber(pairing.number, window);
      if (number === undefined) {
        if (this.open.has(pairing.number)) this.resting.add(pairing);
        continue;
      }
      this.cursors.set(pairing.number, number + 1);
      const tally = tallies.get(pairing.number);
      games.push(scheduleGame(run.settings, this.openingFor, pairing, number, tally));
      const partnerIsDue = number % 2 === 0 && !this.ledger.has(pairing.number, number + 1);
      (partnerIsDue ? this.lap : this.nextLap).push(pairing);
    }
    return games;
  }

  /** Takes in the pairings that have become known, those that are behind first. */
  private admit(): void {
    const { run, players, tallies } = this.ledger;
    const pairs = ({ number }: Pairing): number => tallies.get(number)?.pairs ?? 0;
    const block = ({ first }: Pairing): number => Math.floor(first / PLAYING_TOGETHER);
    const known = pairingsOf(run.settings, players.length, tallies);
    this.morePairingsToCome = pairingsToCome(run.settings, players.length, known.length) > 0;
    const fresh = known
      .filter(({ number }) => !this.open.has(number) && this.isOpen(number))
      .toSorted((a, b) => pairs(a) - pairs(b) || block(a) - block(b) || a.second - b.second);
    for (const pairing of fresh) {
      this.open.set(pairing.number, pairing);
      this.nextLap.push(pairing);
    }
  }

  private isOpen(pairing: number): boolean {
    const tally = this.ledger.tallies.get(pairing);
    return (tally?.pairs ?? 0) < pairsDue(this.ledger.run.settings, tally);
  }

  private nextNumber(pairing: number, window: number): number | undefined {
    const tally = this.ledger.tallies.get(pairing);
    const dealtWith = tally?.pairs ?? 0;
    let number = this.cursors.get(pairing) ?? 2 * dealtWith;
    while (this.ledger.has(pairing, number)) number++;
    const { settings } = this.ledger.run;
    const ready = formatOf(settings).pairsReady?.(settings, tally) ?? Infinity;
    const pairs = Math.min(pairsDue(settings, tally), dealtWith + window, ready);
    return number < 2 * pairs ? number : undefined;
  }
}
