// What a format of play has to say: who plays whom, for how long, and who comes out on top. Its
// answers depend only on the settings and the tallies, never on timing or concurrency, so a run can
// be repeated, and a resumed run can work out what is missing.

import type { PlaySettings } from "../store/settings.js";
import type { Tally } from "../store/tallies.js";

/** Two engines, by their seats, and the series of pairs between them. */
export interface Pairing {
  /** Stored with its games, so it must not change as more pairings become known. */
  readonly number: number;
  /** From 0. The pairings of one round play the same openings. */
  readonly round: number;
  readonly first: number;
  readonly second: number;
}

/** By pairing number. A pairing with no game yet has none, unless it was drawn. */
export type Tallies = ReadonlyMap<number, Tally>;

export interface TieResult {
  readonly winner: "first" | "second";
  readonly decidedBy: "score" | "sudden-death" | "seeding";
}

/** An engine's results, from which its place in the standings follows. */
export interface Competitor {
  readonly seat: number;
  readonly points: number;
  /** Its share of the points, averaged over its opponents, or -1 before its first game. */
  readonly share: number;
  /** The round, from 1, in which it lost a tie. */
  readonly eliminatedIn: number | undefined;
}

/** The settings that only some formats take. */
export type OwnSettings = Partial<Pick<PlaySettings, "tieBreakPairs" | "randomPlies" | "single">>;

export interface Format {
  /** The command that starts it. Those of `tournament` are the choices of its `--format`. */
  readonly command: "match" | "gauntlet" | "tournament" | "selfplay" | "tune spsa";
  /** How the help of `--format` lists it, if its name alone will not do. */
  readonly help?: string;
  /** Who played, in a few words. `list` names several engines, or counts them if they are many. */
  title(names: readonly string[], list: (names: readonly string[]) => string): string;

  // Starting a run

  /** How many engines it takes, and that rule in words. */
  readonly engines: { readonly fewest: number; readonly most: number; readonly rule: string };
  /** Its one engine takes two seats, and the score between them means nothing. */
  readonly playsItself?: true;
  /** Its games are played to be learned from, so a fit prefers them to all others. */
  readonly isTrainingData?: true;
  /** The book that it takes if none is named, in place of the usual one. */
  readonly defaultBook?: string;
  /** The error for an SPRT, if it cannot have one. */
  readonly refusesSprt?: string;
  /** The error for making a stored run longer, if that cannot be done. */
  readonly refusesExtension?: string;
  /** The settings that it takes, out of those given, with their defaults filled in. */
  ownSettings?(given: OwnSettings): OwnSettings;
  /** Only if it is played round by round: how many rounds. It throws if those asked for cannot be had. */
  roundsFor?(asked: number | undefined, seats: number): number;

  // Playing

  /** The pairings known so far, in the order of their numbers. */
  pairings(settings: PlaySettings, seats: number, tallies: Tallies): Pairing[];
  /**
   * Only if its rounds are costly to pair: all pairings of the first round that is not over. The run
   * loop stores them as the `seats` of their tallies, which is where `pairings` finds them.
   */
  drawRound?(settings: PlaySettings, seats: number, tallies: Tallies): Pairing[];
  /** How many there will be in the end. Only needed if later ones depend on earlier results. */
  totalPairings?(settings: PlaySettings, seats: number): number;
  /** How many pairs a pairing is to have, as far as its results tell. By default, `settings.pairs`. */
  pairsDue?(settings: PlaySettings, tally: Tally | undefined): number;

  // Results

  /** What orders the standings, before any tie-break; the higher is better. By default, the share. */
  readonly merits?: readonly ((competitor: Competitor) => number)[];
  /** Whether an engine without an opponent in a round gets the points of a won meeting. */
  readonly scoresByes?: true;
  /** In place of the usual default. */
  readonly maxFaultRate?: number;
  /** Only if each pairing is a tie, which any lead wins. `undefined` while the tie is open. */
  tieResult?(settings: PlaySettings, tally: Tally | undefined): TieResult | undefined;
  /** The seat of the engine that has won the whole event, once that is known. */
  winner?(settings: PlaySettings, seats: number, tallies: Tallies): number | undefined;
}

export const TOURNAMENT_ENGINES = {
  fewest: 2,
  most: Infinity,
  rule: "a tournament needs at least two engines",
} as const;
