// Running totals, so that reports need not read the games. Totals that an older release stored
// must stay readable.

import type { Reason } from "../game/ending.js";
import type { Phase } from "../game/phase.js";
import type { Pentanomial } from "../stats/counts.js";
import type { Store } from "./store.js";

/** Wins, draws and losses from the point of view of a pairing's first engine. */
export interface Score {
  wins: number;
  draws: number;
  losses: number;
}

/**
 * For each kind of limit, `searches` is the number of searches that exceeded the limit, and
 * `doublings` is the sum of log2(used / allowed) over those searches.
 */
export type Overruns = Partial<
  Record<"nodes" | "depth" | "time", { searches: number; doublings: number }>
>;

export interface Effort {
  moves: number;
  timeMs: number;
  longestMs: number;
  /** The number of moves for which the engine reported a depth, and the sum of those depths. */
  searches: number;
  depths: number;
  /** The total of the reported nodes, and the total time of the moves that reported nodes. */
  nodes: number;
  nodesMs: number;
  /** How far the engine exceeded its search limit. Totals from older releases lack this field. */
  overruns?: Overruns;
}

/** The evidence from an SPSA run on whether a parameter should be higher or lower. */
export interface Drift {
  /** Wins minus losses for the engine that played with the higher value. */
  readonly lead: number;
  /** The sign of the lead when it was last statistically significant, or 0 if it never was. */
  readonly direction: number;
}

export interface SpsaPath {
  /** The values of an SPSA run's parameters: now, and at the ends of its last two steps. */
  readonly now: readonly number[];
  readonly lastStep: readonly number[];
  readonly stepBefore: readonly number[];
  /** Runs that were started by version 0.1.0 lack this. */
  readonly drifts?: readonly Drift[];
}

export type ScreenVerdict = "promising" | "screened-out" | "undecided";

export type WhyUndecided = "same-moves" | "forfeits" | "unequal-limits" | "length";

/** All that is kept of the quick games that screen a pairing. */
export interface ScreenTally {
  /** The number of pairs processed so far. It is also the next pair's number. */
  pairs: number;
  forfeitedPairs: number;
  /** The totals of the pairs without a forfeit. */
  counted: Omit<Tally, "screen" | "workers">;
  /** The counted pairs, by the phase in which their two games first differ. */
  firstDifferences: Record<Phase, number>;
  /** The phase in which the later pairs start. It is chosen after the first pairs. */
  start?: Phase;
  /** The number of counted pairs with scores, and the sums of what each phase gained in them. */
  scoredPairs: number;
  gains: Record<Phase, { sum: number; squares: number }>;
  seconds: number;
  verdict: ScreenVerdict | null;
  why?: WhyUndecided;
}

export interface Tally extends Score {
  /** The number of pairs processed so far, including repeats. It is also the next pair's number. */
  pairs: number;
  pentanomial: Pentanomial;
  /** The pentanomial counts of only those pairs that contain a forfeit. */
  forfeited: Pentanomial;
  /** The number of counted pairs whose two games have the same moves. Older stored tallies lack this. */
  identicalPairs?: number;
  plies: number;
  endings: Partial<Record<Reason, Score>>;
  effort: Record<"first" | "second", Effort>;
  /** The number of stored games, whether or not they are counted. */
  stored: number;
  /**
   * The number of pairs skipped as repeats of earlier games. `replayStreak` counts the latest
   * consecutive ones.
   */
  replays: number;
  replayStreak: number;
  /** Why the pairing was closed before its planned length, if it was. */
  closed: "verdict" | "no-new-games" | "identical" | "screened-out" | null;
  screen?: ScreenTally;
  spsa?: SpsaPath;
  /**
   * In a Swiss event, the indexes of this pairing's two engines in the run's list of engines. They
   * are stored before the pairing's first game.
   */
  seats?: { readonly first: number; readonly second: number };
  /** For a run that is played by workers: the results of each worker's pairs. */
  workers?: { readonly name: string; pentanomial: Pentanomial; forfeitedPairs: number }[];
}

export interface Checkpoint {
  readonly pairing: number;
  readonly pairs: number;
  readonly pentanomial: Pentanomial;
  readonly llr: number | null;
}

/** Returns a run's totals by pairing number. Only Swiss events include unplayed pairings. */
export function talliesOf(store: Store, run: number): Map<number, Tally> {
  const query = "SELECT pairing, tally FROM pairings WHERE run = ?";
  const rows = store.rows<{ pairing: number; tally: Tally }>("tally", query, run);
  return store.visible("tallies", new Map(rows.map(({ pairing, tally }) => [pairing, tally])));
}

export function saveTally(store: Store, run: number, pairing: number, tally: Tally): void {
  store.sql("REPLACE INTO pairings VALUES (?, ?, ?)").run(run, pairing, JSON.stringify(tally));
}

export function saveCheckpoint(store: Store, run: number, point: Checkpoint): void {
  store
    .sql("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)")
    .run(run, point.pairing, point.pairs, JSON.stringify(point.pentanomial), point.llr);
}

export function checkpointsOf(store: Store, run: number): Checkpoint[] {
  const query = `SELECT pairing, pairs, pentanomial, llr FROM checkpoints
    WHERE run = ? ORDER BY pairing, pairs`;
  return store.rows<Checkpoint>("pentanomial", query, run);
}
