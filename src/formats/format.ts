// The interface of a tournament format: who plays whom, for how long, and who wins. Its methods
// must depend only on the settings and the results, never on timing or concurrency. Then a run can
// be repeated, and a resumed run can find its missing games. In this folder, a "seat" is an
// engine's index in the run's list of engines, and a `seats` parameter is the number of engines.

import type { PlaySettings } from "../store/settings.js";
import type { Tally } from "../store/tallies.js";

/** A series of game pairs between two engines. `first` and `second` index the run's engines. */
export interface Pairing {
  /** This number is stored with the games, so it must not change when more pairings are added. */
  readonly number: number;
  /** The round, counted from 0. All pairings of a round use the same openings. */
  readonly round: number;
  readonly first: number;
  readonly second: number;
}

/**
 * The result totals, by pairing number. A pairing gets its entry after its first game, or earlier
 * if `drawRound` created the pairing.
 */
export type Tallies = ReadonlyMap<number, Tally>;

export interface TieResult {
  readonly winner: "first" | "second";
  readonly decidedBy: "score" | "sudden-death" | "seeding";
}

/** A place in a knockout's bracket. */
export interface BracketSlot {
  /** The pairing's number, or `null` if the first engine has a bye. */
  readonly pairing: number | null;
  /** The two engines. An engine is `undefined` if it is not known yet, or in a bye. */
  readonly seats: readonly [number | undefined, number | undefined];
}

/** The results of an engine that decide its place in the standings. */
export interface Competitor {
  readonly seat: number;
  readonly points: number;
  /** The engine's fraction of the points, averaged over its opponents. -1 before its first game. */
  readonly share: number;
  /** The round of a knockout in which the engine was eliminated, counted from 0. */
  readonly eliminatedIn: number | undefined;
}

/** The settings that only some formats take. */
export type OwnSettings = Partial<Pick<PlaySettings, "tieBreakPairs" | "randomPlies" | "single">>;

export interface Format {
  /** The command that starts this format. For `tournament`, the user selects it with `--format`. */
  readonly command: "match" | "gauntlet" | "tournament" | "selfplay" | "tune spsa";
  /** The text for this format in the help of `--format`, if its name is not enough. */
  readonly help?: string;
  /** Returns a run's short title. `list` joins engine names, or counts them if there are many. */
  title(names: readonly string[], list: (names: readonly string[]) => string): string;

  // Starting a run

  /** The allowed number of engines. `rule` states the limits for an error message. */
  readonly engines: { readonly fewest: number; readonly most: number; readonly rule: string };
  /** Set if one engine plays both sides, so that the score has no meaning. */
  readonly playsItself?: true;
  /** Set if the games are meant as training data. Fitting an evaluation prefers such games. */
  readonly isTrainingData?: true;
  /** This format's default opening book, if it differs from that of other formats. */
  readonly defaultBook?: string;
  /** If the format does not allow an SPRT, the error message for a user who asks for one. */
  readonly refusesSprt?: string;
  /** If a stored run of this format cannot be extended, the error message that says so. */
  readonly refusesExtension?: string;
  /** Selects the settings that this format uses, and adds their defaults. */
  ownSettings?(given: OwnSettings): OwnSettings;
  /** For formats with rounds: returns the number of rounds. Throws if `asked` is not possible. */
  roundsFor?(asked: number | undefined, seats: number): number;

  // Playing

  /** The pairings known so far, in the order of their numbers. */
  pairings(settings: PlaySettings, seats: number, tallies: Tallies): Pairing[];
  /**
   * Chooses who plays whom in the first unfinished round. Only formats whose pairings are slow to
   * compute have this method. The run loop stores the two engines of each pairing in `Tally.seats`,
   * and the `pairings` method reads them from there.
   */
  drawRound?(settings: PlaySettings, seats: number, tallies: Tallies): Pairing[];
  /** The final number of pairings. Needed only if later pairings depend on earlier results. */
  totalPairings?(settings: PlaySettings, seats: number): number;
  /** How many game pairs a pairing needs, given its results so far. By default `settings.pairs`. */
  pairsDue?(settings: PlaySettings, tally: Tally | undefined): number;

  // Results

  /**
   * The values by which engines are ranked, in order of priority, before any tie-breaks. Higher is
   * better. By default, engines are ranked by `Competitor.share`.
   */
  readonly merits?: readonly ((competitor: Competitor) => number)[];
  /** Whether an engine with a bye gets the same points as for winning that round. */
  readonly scoresByes?: true;
  /** This format's default for the setting `maxFaultRate`, which replaces the general default. */
  readonly maxFaultRate?: number;
  /** For formats whose readers think in rounds: the round of a pairing, counted from 0. */
  roundOf?(pairing: number, seats: number): number;
  /** For knockouts: the slots of each round. `winnerOf` gives the engine that won, if any has. */
  bracket?(seats: number, winnerOf: (pairing: Pairing) => number | undefined): BracketSlot[][];
  /** For knockouts: the winner of a pairing, or `undefined` if it is undecided. Any lead wins. */
  tieResult?(settings: PlaySettings, tally: Tally | undefined): TieResult | undefined;
}

export const TOURNAMENT_ENGINES = {
  fewest: 2,
  most: Infinity,
  rule: "a tournament needs at least two engines",
} as const;
