import type { Pairing } from "../formats/format.js";
import { pairingsOf, pairingsToCome, pairsDue, scheduleGame } from "../formats/schedule.js";
import { isScreening, quickGames, screenPairsReady } from "../formats/screen.js";
import { pairsReady } from "../formats/spsa.js";
import { MAX_ENGINES } from "../game/game-runner.js";
import type { ScheduledGame } from "../game/scheduled-game.js";
import type { Ledger } from "../results/ledger.js";
import { isInRounds } from "../store/settings.js";

/**
 * A large round robin is played in blocks of this many engines. A whole block plays one opponent
 * and then the next, so a thread can keep those engines loaded and rarely restarts one.
 */
const BLOCK_SIZE = MAX_ENGINES - 2;

/**
 * Gives each unplayed game of a run to the executor exactly once. Pairings take turns, one pair at
 * a time, so that they progress evenly. The cost per game does not depend on the number of
 * pairings.
 */
export class Dispatcher {
  /** The unfinished pairings, by pairing number. */
  private readonly open = new Map<number, Pairing>();
  /** For each pairing, the number of the next game to dispatch. */
  private readonly cursors = new Map<number, number>();
  /** The same for the quick games of screens. */
  private readonly quickCursors = new Map<number, number>();
  private readonly quickGame: ReturnType<typeof quickGames>;
  /**
   * The pairings that still get a turn in this pass, in reverse order. `nextQueue` collects the
   * pairings for the next pass.
   */
  private queue: Pairing[] = [];
  private nextQueue: Pairing[] = [];
  /** The pairings that cannot start more games until their earlier games have entered the score. */
  private readonly blocked = new Set<Pairing>();
  private widestWindow = 0;
  private morePairingsToCome = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly openingFor: (pair: number) => string,
  ) {
    this.quickGame = quickGames(ledger.run.settings, openingFor);
    this.openNewPairings();
  }

  get complete(): boolean {
    return this.open.size === 0 && !this.morePairingsToCome;
  }

  /** Whether no game can start until the next round has been paired. */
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
    // A new round can start only when all pairings have finished. In a knockout, one finished
    // pairing may be enough to start another.
    const mayOpen = this.open.size < (isInRounds(this.ledger.run.settings) ? 1 : before);
    if (mayOpen && this.morePairingsToCome) this.openNewPairings();
  }

  /**
   * Returns about `count` games to play. No game is more than `window` pairs ahead of the last pair
   * that has entered its pairing's score.
   */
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
      const screening = isScreening(run.settings, tallies.get(pairing.number));
      const game = screening ? this.nextQuickGame(pairing, window) : this.nextGame(pairing, window);
      if (game === undefined) {
        if (this.open.has(pairing.number)) this.blocked.add(pairing);
        continue;
      }
      games.push(game);
      const { number } = game;
      const partnerIsDue = this.opensPair(number) && !this.ledger.has(pairing.number, number + 1);
      (partnerIsDue ? this.queue : this.nextQueue).push(pairing);
    }
    return games;
  }

  /** Adds the pairings whose engines are now known. Pairings with fewer played pairs go first. */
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

  private nextGame(pairing: Pairing, window: number): ScheduledGame | undefined {
    const tally = this.ledger.tallies.get(pairing.number);
    const tallied = tally?.pairs ?? 0;
    let number = this.cursors.get(pairing.number) ?? this.ledger.gamesPerPair * tallied;
    while (this.ledger.has(pairing.number, number)) number++;
    const { settings } = this.ledger.run;
    const ready = settings.spsa ? pairsReady(settings.spsa, tally) : Infinity;
    const pairs = Math.min(pairsDue(settings, tally), tallied + window, ready);
    if (number >= this.ledger.gamesPerPair * pairs) return undefined;
    this.cursors.set(pairing.number, number + 1);
    return scheduleGame(settings, this.openingFor, pairing, number, tally);
  }

  private nextQuickGame(pairing: Pairing, window: number): ScheduledGame | undefined {
    const screen = this.ledger.tallies.get(pairing.number)?.screen;
    const tallied = screen?.pairs ?? 0;
    const number = this.quickCursors.get(pairing.number) ?? 2 * tallied;
    const pairs = Math.min(screenPairsReady(this.ledger.run.settings, screen), tallied + window);
    if (number >= 2 * pairs) return undefined;
    this.quickCursors.set(pairing.number, number + 1);
    return this.quickGame(pairing, number, screen);
  }
}
