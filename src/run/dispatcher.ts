import type { Pairing } from "../formats/format.js";
import { pairingsOf, pairingsToCome, pairsDue, scheduleGame } from "../formats/schedule.js";
import { pairsReady } from "../formats/spsa.js";
import { MAX_ENGINES } from "../game/game-runner.js";
import type { ScheduledGame } from "../game/scheduled-game.js";
import type { Ledger } from "../results/ledger.js";
import { isInRounds } from "../store/settings.js";

/**
 * A large round robin is played in blocks: this many engines meet one opponent, then the next. A
 * thread has room for the block and two opponents, so it seldom has to start an engine.
 */
const BLOCK_SIZE = MAX_ENGINES - 2;

/**
 * Hands out each missing game of a run exactly once. Pairings take turns, one pair at a time, so
 * that they progress evenly. The cost per game does not depend on the number of pairings.
 */
export class Dispatcher {
  /** The pairings that still have pairs to count, by their numbers. */
  private readonly open = new Map<number, Pairing>();
  /** For each pairing, the number of the first game not yet handed out. */
  private readonly cursors = new Map<number, number>();
  /**
   * The pairings waiting for their turn, with the next one last. `nextQueue` has those that have
   * had their turn.
   */
  private queue: Pairing[] = [];
  private nextQueue: Pairing[] = [];
  /** The pairings that have nothing to hand out until more of their games are counted. */
  private readonly blocked = new Set<Pairing>();
  private widestWindow = 0;
  private morePairingsToCome = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly openingFor: (pair: number) => string,
  ) {
    this.openNewPairings();
  }

  get complete(): boolean {
    return this.open.size === 0 && !this.morePairingsToCome;
  }

  /** Whether play can go on only after the next round has been drawn. */
  get awaitsDraw(): boolean {
    return this.open.size === 0 && this.morePairingsToCome;
  }

  /** Call this with the pairings whose games have just been stored. */
  committed(pairings: Iterable<number>): void {
    const before = this.open.size;
    for (const number of pairings) {
      const pairing = this.open.get(number);
      if (pairing === undefined) continue;
      const wasBlocked = this.blocked.delete(pairing);
      if (!this.isOpen(number)) this.open.delete(number);
      else if (wasBlocked) this.nextQueue.push(pairing);
    }
    // A round starts only when the previous round is over, but a knockout pairing waits for just
    // two earlier ones.
    const mayOpen = this.open.size < (isInRounds(this.ledger.run.settings) ? 1 : before);
    if (mayOpen && this.morePairingsToCome) this.openNewPairings();
  }

  /** Returns about `count` games, none of them more than `window` pairs ahead of the counted ones. */
  take(count: number, window: number): ScheduledGame[] {
    if (window > this.widestWindow) {
      this.widestWindow = window;
      for (const pairing of this.blocked) this.nextQueue.push(pairing);
      this.blocked.clear();
    }

    const { run, tallies } = this.ledger;
    const games: ScheduledGame[] = [];
    const splitsPair = (): boolean => count > 1 && this.opensPair(games.at(-1)?.number ?? 1);
    while (games.length < count || splitsPair()) {
      if (this.queue.length === 0) [this.queue, this.nextQueue] = [this.nextQueue.toReversed(), []];
      const pairing = this.queue.pop();
      if (pairing === undefined) break;
      const number = this.nextNumber(pairing.number, window);
      if (number === undefined) {
        if (this.open.has(pairing.number)) this.blocked.add(pairing);
        continue;
      }
      this.cursors.set(pairing.number, number + 1);
      const tally = tallies.get(pairing.number);
      games.push(scheduleGame(run.settings, this.openingFor, pairing, number, tally));
      const partnerIsDue = this.opensPair(number) && !this.ledger.has(pairing.number, number + 1);
      (partnerIsDue ? this.queue : this.nextQueue).push(pairing);
    }
    return games;
  }

  /** Opens the pairings that have become known. Those with the fewest pairs go first. */
  openNewPairings(): void {
    const { run, players, tallies } = this.ledger;
    const pairs = ({ number }: Pairing): number => tallies.get(number)?.pairs ?? 0;
    const block = ({ first }: Pairing): number => Math.floor(first / BLOCK_SIZE);
    const known = pairingsOf(run.settings, players.length, tallies);
    this.morePairingsToCome = pairingsToCome(run.settings, players.length, known.length) > 0;
    const fresh = known
      .filter(({ number }) => !this.open.has(number) && this.isOpen(number))
      .toSorted((a, b) => pairs(a) - pairs(b) || block(a) - block(b) || a.second - b.second);
    for (const pairing of fresh) {
      this.open.set(pairing.number, pairing);
      this.nextQueue.push(pairing);
    }
  }

  private opensPair(number: number): boolean {
    return (number + 1) % this.ledger.gamesPerPair !== 0;
  }

  private isOpen(pairing: number): boolean {
    const tally = this.ledger.tallies.get(pairing);
    return (tally?.pairs ?? 0) < pairsDue(this.ledger.run.settings, tally);
  }

  private nextNumber(pairing: number, window: number): number | undefined {
    const tally = this.ledger.tallies.get(pairing);
    const tallied = tally?.pairs ?? 0;
    let number = this.cursors.get(pairing) ?? this.ledger.gamesPerPair * tallied;
    while (this.ledger.has(pairing, number)) number++;
    const { settings } = this.ledger.run;
    const ready = settings.spsa ? pairsReady(settings.spsa, tally) : Infinity;
    const pairs = Math.min(pairsDue(settings, tally), tallied + window, ready);
    return number < this.ledger.gamesPerPair * pairs ? number : undefined;
  }
}
