// Stores a run's games and updates its totals. Games arrive in any order, but are counted in
// schedule order. Short games finish first, so counting in order of arrival would bias a test.

import type { Limit } from "../engines/limit.js";
import type { Pairing, Tallies } from "../formats/format.js";
import { updateParameters } from "../formats/spsa.js";
import { REASONS } from "../game/ending.js";
import type { PlayedGame } from "../game/record.js";
import { inSeat } from "../game/scheduled-game.js";
import { resultOf } from "../notation/pdn-tags.js";
import { groupBy } from "../stats/counts.js";
import { evaluateSprt } from "../stats/sprt.js";
import {
  insertGame,
  isReplay,
  setStanding,
  waitingGames,
  type StoredGame,
} from "../store/games.js";
import type { SeatedPlayer } from "../store/players.js";
import { saveProgress, type Run } from "../store/runs.js";
import { gamesPerPair, isInRounds, isSingle, type PlaySettings } from "../store/settings.js";
import { saveStep } from "../store/steps.js";
import type { Store } from "../store/store.js";
import { saveCheckpoint, saveTally, talliesOf, type Tally } from "../store/tallies.js";
import { addScreenPair, emptyScreen } from "./screen/tally.js";
import {
  addPair,
  addReplay,
  addSingleGame,
  emptyTally,
  gamesIn,
  isIdenticalSoFar,
  pointsOfFirst,
  type Limits,
} from "./tally.js";

interface PairingState {
  readonly tally: Tally;
  readonly waiting: Map<number, StoredGame>;
  /** The quick games of a screen that wait for earlier ones. They are never stored. */
  readonly quick: Map<number, StoredGame>;
}

/** Whether to store a checkpoint: after every pair up to 100, every tenth pair up to 1,000, and so on. */
function isCheckpoint(pairs: number): boolean {
  return pairs % 10 ** Math.max(0, String(pairs).length - 2) === 0;
}

/** A run's games and totals. All but the quick games of a screen are also in the database. */
export class Ledger {
  /** The number of games stored through this object, including those that are not in the totals. */
  storedSinceOpened = 0;
  private readonly totals: Map<number, Tally>;
  private readonly waiting = new Map<number, Map<number, StoredGame>>();
  private readonly quick = new Map<number, Map<number, StoredGame>>();

  constructor(
    private readonly store: Store,
    public run: Run<PlaySettings>,
    readonly players: readonly SeatedPlayer[],
  ) {
    this.totals = talliesOf(store, run.id);
    for (const [pairing, games] of groupBy(waitingGames(store, run.id), (game) => game.pairing))
      this.waiting.set(pairing, new Map(games.map((game) => [game.number, game])));
  }

  get tallies(): Tallies {
    return this.totals;
  }

  get gamesPerPair(): number {
    return gamesPerPair(this.run.settings);
  }

  has(pairing: number, number: number): boolean {
    const tallied = number < this.gamesPerPair * (this.totals.get(pairing)?.pairs ?? 0);
    return tallied || (this.waiting.get(pairing)?.has(number) ?? false);
  }

  /** Stores games and updates all totals in one transaction. If it throws, nothing has changed. */
  commit(games: readonly PlayedGame[], change: Partial<Run<PlaySettings>>): void {
    const drafts = new Map<number, PairingState>();
    this.run = this.store.write(() => {
      for (const game of games) {
        const draft = drafts.get(game.pairing) ?? this.draftOf(game.pairing);
        drafts.set(game.pairing, draft);
        this.insert(draft, game);
      }
      const totals = { games: this.run.games, plies: this.run.plies };
      for (const [pairing, draft] of drafts) {
        const before = { games: gamesIn(draft.tally), plies: draft.tally.plies };
        this.tallyQuickPairs(draft, change.seconds ?? this.run.seconds);
        this.tallyCompletePairs(pairing, draft);
        totals.games += gamesIn(draft.tally) - before.games;
        totals.plies += draft.tally.plies - before.plies;
      }
      const run = { ...this.run, ...totals, ...change };
      saveProgress(this.store, run);
      return run;
    });

    this.storedSinceOpened += games.filter(({ quick }) => !quick).length;
    for (const [pairing, { tally, waiting, quick }] of drafts) {
      this.totals.set(pairing, tally);
      if (quick.size === 0) this.quick.delete(pairing);
      else this.quick.set(pairing, quick);
      if (waiting.size === 0) this.waiting.delete(pairing);
      else this.waiting.set(pairing, waiting);
    }
  }

  /** Stores the pairings of a Swiss round, so that readers do not have to compute them again. */
  commitDraw(pairings: readonly Pairing[]): void {
    const drawn = pairings.map(({ number, first, second }) => ({
      number,
      tally: { ...this.draftOf(number).tally, seats: { first, second } },
    }));
    this.store.write(() => {
      for (const { number, tally } of drawn) saveTally(this.store, this.run.id, number, tally);
    });
    for (const { number, tally } of drawn) this.totals.set(number, tally);
  }

  /** Returns a copy of a pairing's state, so that a failed transaction leaves the state in memory unchanged. */
  private draftOf(pairing: number): PairingState {
    const tally = structuredClone(this.totals.get(pairing)) ?? emptyTally();
    const [waiting, quick] = [this.waiting.get(pairing), this.quick.get(pairing)];
    return { tally, waiting: new Map(waiting), quick: new Map(quick) };
  }

  private insert(
    { tally, waiting, quick }: PairingState,
    { pairing, number, seats, record, worker, quick: isQuick }: PlayedGame,
  ): void {
    const { ending, fingerprint, ...played } = record;
    const game: StoredGame = {
      run: this.run.id,
      pairing,
      number,
      standing: "waiting",
      white: inSeat(this.players, seats.white).id,
      black: inSeat(this.players, seats.black).id,
      variant: this.run.settings.variant,
      result: resultOf(ending.winner),
      termination: REASONS[ending.reason].termination,
      reason: ending.reason,
      detail: ending.detail ?? null,
      ...played,
      worker: worker?.name ?? null,
      timeFactor: worker?.timeFactor ?? null,
      tags: null,
      notes: null,
    };
    // A screen keeps no totals by worker.
    if (isQuick) return void quick.set(number, { ...game, worker: null });
    insertGame(this.store, game, fingerprint);
    waiting.set(number, game);
    tally.stored++;
  }

  /** Counts a screen's finished pairs in order. Quick games that come after its verdict are dropped. */
  private tallyQuickPairs({ tally, quick }: PairingState, seconds: number): void {
    if (quick.size === 0) return;
    const screen = (tally.screen ??= emptyScreen());
    while (screen.verdict === null) {
      const [one, other] = [quick.get(2 * screen.pairs), quick.get(2 * screen.pairs + 1)];
      if (one === undefined || other === undefined) return;
      const players = { first: this.player(one.white), second: this.player(one.black) };
      addScreenPair(screen, [one, other], players, this.run.settings);
      screen.seconds = seconds;
      for (const { number } of [one, other]) quick.delete(number);
    }
    if (screen.verdict === "screened-out") tally.closed = "screened-out";
    quick.clear();
  }

  private player(id: number): SeatedPlayer {
    return inSeat(
      this.players,
      this.players.findIndex((player) => player.id === id),
    );
  }

  /**
   * Counts finished pairs in order, and stops at the first unfinished pair. Games that come after
   * the test's verdict are marked `surplus`.
   */
  private tallyCompletePairs(pairing: number, { tally, waiting }: PairingState): void {
    const { id, settings } = this.run;
    const single = isSingle(settings) ? waiting.get(0) : undefined;
    if (single !== undefined) {
      addSingleGame(tally, single, this.limitsIn(single));
      setStanding(this.store, single, "counted");
      waiting.clear();
    }
    while (tally.closed === null) {
      const one = waiting.get(2 * tally.pairs);
      const other = waiting.get(2 * tally.pairs + 1);
      if (one === undefined || other === undefined) break;

      // A pair that repeats an earlier game is not counted, except in events with rounds, where all
      // pairings must be worth the same points. Ratings always skip such pairs.
      const replayed =
        !isInRounds(settings) && (isReplay(this.store, one) || isReplay(this.store, other));
      if (replayed) addReplay(tally);
      else this.count(pairing, tally, [one, other]);
      const netWins = replayed ? 0 : pointsOfFirst(one) + pointsOfFirst(other) - 2;
      const step = settings.spsa && updateParameters(settings, settings.spsa, tally, netWins);
      if (step !== undefined) saveStep(this.store, id, step);
      for (const game of [one, other]) {
        setStanding(this.store, game, replayed ? "replay" : "counted");
        waiting.delete(game.number);
      }
    }

    if (tally.closed !== null) {
      for (const game of waiting.values()) setStanding(this.store, game, "surplus");
      waiting.clear();
    }
    saveTally(this.store, id, pairing, tally);
  }

  /** Returns both engines' limits, given the first game of a pair, in which the first engine has White. */
  private limitsIn({ white, black }: StoredGame): Limits {
    const limitOf = (id: number): Limit =>
      this.player(id).definition.limit ?? this.run.settings.limit;
    return { first: limitOf(white), second: limitOf(black) };
  }

  private count(pairing: number, tally: Tally, pair: readonly [StoredGame, StoredGame]): void {
    addPair(tally, pair, this.limitsIn(pair[0]));
    const { sprt, identicalAfter } = this.run.settings;
    const test = sprt === null ? undefined : evaluateSprt(tally, sprt);
    if (test !== undefined && test.verdict !== "inconclusive") tally.closed = "verdict";

    const pairs = tally.pairs - tally.replays;
    if (identicalAfter !== undefined && isIdenticalSoFar(tally)) {
      // With wide bounds, the test fails before `identicalAfter` pairs have been played.
      if (test?.verdict === "H0") tally.closed = "identical";
      if (pairs >= identicalAfter) tally.closed ??= "identical";
    }
    if (tally.closed !== null || isCheckpoint(pairs)) {
      const point = { pairing, pairs, pentanomial: tally.pentanomial, llr: test?.llr ?? null };
      saveCheckpoint(this.store, this.run.id, point);
    }
  }
}
