// Running totals, so that no report has to read the games. These are stored formats.

import type { Reason } from "../game/ending.js";
import type { Pentanomial } from "../stats/counts.js";
import type { Store } from "./store.js";

/** Wins, draws and losses from the point of view of a pairing's first engine. */
export interface Score {
  wins: number;
  draws: number;
  losses: number;
}

/** The searches that went beyond each kind of limit, and the sum of log2(used / allowed) over them. */
export type Overruns = Partial<
  Record<"nodes" | "depth" | "time", { searches: number; doublings: number }>
>;

export interface Effort {
  moves: number;
  timeMs: number;
  longestMs: number;
  /** The moves that came with a depth, and the sum of those depths. */
  searches: number;
  depths: number;
  /** The nodes reported, and the time of the moves that reported any. */
  nodes: number;
  nodesMs: number;
  /** Older stored tallies lack this. */
  overruns?: Overruns;
}

/** The evidence that one parameter of an SPSA run is better higher or lower. */
export interface Drift {
  /** The net wins of the side that had the higher value. */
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

export interface Tally extends Score {
  /** The pairs tallied so far, replays included. It is also the number of the next one. */
  pairs: number;
  pentanomial: Pentanomial;
  /** The counted pairs that hold a forfeit. */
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
  closed: "verdict" | "no-new-games" | "identical" | null;
  spsa?: SpsaPath;
  /** In a Swiss event, the two engines of this pairing. They are stored before its first game. */
  seats?: { readonly first: number; readonly second: number };
  /** In a queued run, the counted pairs by worker. */
  workers?: { readonly name: string; pentanomial: Pentanomial; forfeitedPairs: number }[];
}

export interface Checkpoint {
  readonly pairing: number;
  readonly pairs: number;
  readonly pentanomial: Pentanomial;
  readonly llr: number | null;
}

/** Returns a run's tallies by pairing number. A pairing without games has none, except in a Swiss event. */
export function talliesOf(store: Store, run: number): Map<number, Tally> {
  const rows = store
    .sql<{ pairing: number; tally: string }>("SELECT pairing, tally FROM pairings WHERE run = ?")
    .all(run);
  const tallies = rows.map(({ pairing, tally }): [number, Tally] => [pairing, JSON.parse(tally)]);
  return store.visible("tallies", new Map(tallies));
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
  const rows = store
    .sql<Omit<Checkpoint, "pentanomial"> & { pentanomial: string }>(
      "SELECT pairing, pairs, pentanomial, llr FROM checkpoints WHERE run = ? ORDER BY pairing, pairs",
    )
    .all(run);
  return rows.map((row) => ({ ...row, pentanomial: JSON.parse(row.pentanomial) }));
}
