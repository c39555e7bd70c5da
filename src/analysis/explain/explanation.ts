// The data types of the `explain` report, which says why games were lost.
// `docs/reference/games.md` defines its terms.

import type { DrawRule, ResignRule } from "../../game/adjudication.js";
import type { Phase } from "../../game/phase.js";
import type { Colour } from "../../rules/colour.js";
import type { Variant } from "../../rules/variant.js";
import type { Score } from "../../store/tallies.js";

/**
 * The stage at which a game was decided. It is `book` if the game was already lost at the engines'
 * first move, and `unknown` if neither scores nor material show the stage.
 */
export type Stage = "book" | Phase | "forfeit" | "unknown";

/** A statistically significant weakness. */
export interface Finding {
  readonly kind: "phase" | "opening" | "time" | "forfeits" | "conversion";
  readonly pairing: number;
  /** The engine that has the weakness. */
  readonly engine: string;
  readonly opponent: string;
  /** The phase or the opening in which the engine is weak. */
  readonly subject: string | null;
  /** The p-value, corrected for all the comparisons made in the run. */
  readonly p: number;
  readonly text: string;
  /** The numbers, in the pairing, of the first twenty games that show the weakness. */
  readonly games: readonly number[];
}

/** The first engine's results. */
export interface OpeningResults extends Readonly<Score> {
  /** The opening's FEN if it has one, and then its moves. It is `start` if there is neither. */
  readonly opening: string;
}

/** A position in one of a pairing's games. */
export interface GameMoment {
  /** The game's number in its pairing, from 0. */
  readonly number: number;
  /** The ply of `move`, from 1. */
  readonly ply: number;
  /** The position before `move`. */
  readonly fen: string;
  readonly move: string;
  readonly variant: Variant;
}

/**
 * The move that decided a game: the winner's first move whose score showed the win. If the scores
 * do not show it, the move is found from the material.
 */
export interface TurningPoint extends GameMoment {
  readonly winner: string;
  readonly loser: string;
  readonly phase: Phase;
  readonly judgedBy: "scores" | "material";
  /**
   * The loser's score just before it fell and just after. If it never fell, these are the winner's
   * scores before and after they rose, negated.
   */
  readonly before: number;
  readonly after: number;
  /** The ply at which the score fell, from 1. */
  readonly fellAtPly: number;
  /**
   * How many plies earlier the winner's score showed the result than the loser's score did. It is
   * `null` unless both engines gave scores.
   */
  readonly warningPlies: number | null;
  /** Whether `move` was the only legal one. */
  readonly forced: boolean;
}

/** The position with the highest score, in a game that an engine was winning but did not win. */
export interface UnconvertedWin extends GameMoment {
  readonly engine: string;
  readonly score: number;
  readonly outcome: "drawn" | "lost";
}

/** An engine's moves in one range of move numbers. Forced moves are left out. */
export interface MoveStretch {
  readonly fromMove: number;
  /** `null` for the last range, which has no end. */
  readonly toMove: number | null;
  readonly moves: number;
  readonly meanDepth: number | null;
  readonly meanMoveMs: number | null;
}

/** The moves to which an engine gave a score in this range, and how their games ended. */
export interface ScoreBand {
  /** Both bounds are inclusive, and `null` means that there is no bound. */
  readonly from: number | null;
  readonly to: number | null;
  readonly moves: number;
  /** The engine's mean result, from 0 to 1. */
  readonly result: number | null;
}

/** One engine of a pairing. */
export interface EngineExplanation {
  /** The value of one man on this engine's score scale, or `null` if too few games measure it. */
  readonly manScore: number | null;
  /** For each phase, the games in which the engine fell a man behind, or lost, during that phase. */
  readonly fellBehind: Readonly<Record<Phase, number>>;
  /** The games in which the engine had a winning score, and how many of them it did not win. */
  readonly winning: number;
  readonly unconverted: number;
  readonly lostOnTime: number;
  readonly lostShortOfTime: number;
  /** In this engine's losses, the mean number of plies by which the winner saw the result first. */
  readonly meanWarningPlies: number | null;
  readonly byMove: readonly MoveStretch[];
  readonly byScore: readonly ScoreBand[];
}

/** The games, plies and time that an adjudication rule would have saved. */
export interface Saving {
  /** The games that the rule would have ended sooner. */
  readonly games: number;
  readonly plies: number;
  /** The engines' thinking time that the rule would have saved. */
  readonly seconds: number;
  readonly changedResults: number;
}

export interface AdjudicationSavings {
  /** The total number of engine moves, and the time that they took. */
  readonly plies: number;
  readonly seconds: number;
  readonly resign: Saving;
  readonly draw: Saving;
  readonly both: Saving;
}

/** Results are from the first engine's point of view. */
export interface PairingExplanation extends Readonly<Score> {
  /** The pairing's number in the run's report. In an imported run, 0 has the most games. */
  readonly number: number;
  readonly first: string;
  readonly second: string;
  readonly byColour: Readonly<Record<Colour, Score>>;
  /** The decisive games, by the stage at which they were decided. */
  readonly byPhase: Readonly<Record<Stage, { wins: number; losses: number }>>;
  /**
   * Sorted with the first engine's worst opening first. Openings that seldom repeat are grouped by
   * their first moves.
   */
  readonly openings: readonly OpeningResults[];
  /** Sorted with the largest fall in score first. */
  readonly turningPoints: readonly TurningPoint[];
  /** Sorted with the highest score first. */
  readonly unconverted: readonly UnconvertedWin[];
  readonly engines: Readonly<Record<"first" | "second", EngineExplanation>>;
  readonly adjudication: AdjudicationSavings;
}

export interface Explanation {
  readonly run: number;
  readonly games: number;
  /** The most significant first. Findings about winning positions that were not won come last. */
  readonly findings: readonly Finding[];
  /** The number of comparisons for which the p-values are corrected. It is 0 if an engine plays itself. */
  readonly comparisons: number;
  /** The adjudication rules that were simulated to compute each pairing's `adjudication`. */
  readonly rules: { readonly resign: ResignRule | null; readonly draw: DrawRule | null };
  readonly pairings: readonly PairingExplanation[];
  /** The number of pairings left out. Only the thousand with the most games are explained. */
  readonly omittedPairings: number;
}
