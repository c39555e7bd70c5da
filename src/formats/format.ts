import type { Tally } from "../store/tallies.js";

/** Two engines, by their seats, and the series of pairs between them. */
export interface Pairing {
  readonly number: number;
  /** From 0. Only a knockout has more than one. */
  readonly round: number;
  readonly first: number;
  readonly second: number;
}

export type Tallies = ReadonlyMap<number, Tally>;
