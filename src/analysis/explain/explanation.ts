// Why a run's games were lost, as data. `docs/explain.md` gives the method.

import type { DrawRule, ResignRule } from "../../game/adjudication.js";
import type { Colour } from "../../rules/colour.js";
import type { Variant } from "../../rules/variant.js";
import type { Score } from "../../store/tallies.js";

export type Phase = "opening" | "middlegame" | "ending";

/**
 * Where a game was decided: by the `book` if it was lost from the engines' first move, and `unknown` if
 * neither scores nor material show where.
 */
export type Stage = "book" | Phase | "forfeit" | "unknown";

/** A weakness that stands out from chance. */
export interface Finding {
  readonly kind: "phase" | "opening" | "time" | "forfeits" | "conversion";
  readonly pairing: number;
  /** The engine that has the weakness. */
  readonly engine: string;
  readonly opponent: string;
  /** The phase or the opening. */
  readonly subject: string | null;
  /** Its p-value, corrected for all the comparisons made in the run. */
  readonly p: number;
  readonly text: string;
}

/** The first engine's results. */
export interface OpeningResults extends Readonly<Score> {
  /** Its moves, after its FEN if it has one; `start` if it has neither. */
  readonly opening: string;
}

/** A position in one of a pairing's games. */
export interface GameMoment {
  /** The game's number in its pairing, from 0. */
  readonly number: number;
  /** The ply of `move`, from 1. */
  readonly ply: number;
  /** The position before it. */
  readonly fen: string;
  readonly move: string;
  readonly variant: Variant;
}

/** The winner's first move from which it saw the win, or had it if it gave no scores. */
export interface TurningPoint extends GameMoment {
  readonly winner: string;
  readonly loser: string;
  readonly phase: Phase;
  readonly judgedBy: "scores" | "material";
  /** The loser's score before and after it fell. They are the winner's, negated, if the loser's never fell. */
  readonly before: number;
  readonly after: number;
  /** The ply at which it fell, from 1. */
  readonly fellAtPly: number;
  /** By how many plies the winner saw it before the loser. `null` unless both gave scores. */
  readonly warningPlies: number | null;
  /** Whether `move` was the only legal one. */
  readonly forced: boolean;
}

/** The highest score of an engine that held a winning one, and did not win. */
export interface UnconvertedWin extends GameMoment {
  readonly engine: string;
  readonly score: number;
  readonly outcome: "drawn" | "lost";
}

/** An engine's moves in one stretch of the game. Forced moves are left out. */
export interface MoveStretch {
  readonly fromMove: number;
  /** `null` for the last, which has no end. */
  readonly toMove: number | null;
  readonly moves: number;
  readonly meanDepth: number | null;
  readonly meanMoveMs: number | null;
}

/** The moves to which an engine gave a score in this range, and how their games ended. */
export interface ScoreBand {
  /** Both included; `null` where there is no bound. */
  readonly from: number | null;
  readonly to: number | null;
  readonly moves: number;
  /** The engine's mean result, from 0 to 1. */
  readonly result: number | null;
}

/** One engine of a pairing. */
export interface EngineExplanation {
  /** The score that it gives to a man, as measured in its games. `null` if too few of them show it. */
  readonly manScore: number | null;
  /** The games in which it ended a phase a man behind, or lost, having begun it better. */
  readonly fellBehind: Readonly<Record<Phase, number>>;
  /** The games in which it held a winning score, and those of them that it did not win. */
  readonly winning: number;
  readonly unconverted: number;
  readonly lostOnTime: number;
  readonly lostShortOfTime: number;
  /** In its losses, the mean of `warningPlies`. */
  readonly meanWarningPlies: number | null;
  readonly byMove: readonly MoveStretch[];
  readonly byScore: readonly ScoreBand[];
}

/** What a rule of adjudication would have done. */
export interface Saving {
  /** The games that it would have ended sooner. */
  readonly games: number;
  readonly plies: number;
  /** Of the engines' thinking. */
  readonly seconds: number;
  readonly changedResults: number;
}

export interface AdjudicationSavings {
  /** All the engines' moves, and their time. */
  readonly plies: number;
  readonly seconds: number;
  readonly resign: Saving;
  readonly draw: Saving;
  readonly both: Saving;
}

/** Results are those of the first engine. */
export interface PairingExplanation extends Readonly<Score> {
  /** As in the run's report. An import's pairings are numbered by their size. */
  readonly number: number;
  readonly first: string;
  readonly second: string;
  readonly byColour: Readonly<Record<Colour, Score>>;
  /** The decisive games, by where they turned. */
  readonly byPhase: Readonly<Record<Stage, { wins: number; losses: number }>>;
  /** The worst for the first engine first. Openings that are seldom repeated are grouped by their first moves. */
  readonly openings: readonly OpeningResults[];
  /** The steepest falls first. */
  readonly turningPoints: readonly TurningPoint[];
  /** The highest scores first. */
  readonly unconverted: readonly UnconvertedWin[];
  readonly engines: Readonly<Record<"first" | "second", EngineExplanation>>;
  readonly adjudication: AdjudicationSavings;
}

export interface Explanation {
  readonly run: number;
  readonly games: number;
  /** The surest first, but those of conversion last. */
  readonly findings: readonly Finding[];
  /** The number of comparisons that the findings allow for. None are made if an engine plays itself. */
  readonly comparisons: number;
  /** The rules that `adjudication` tries. */
  readonly rules: { readonly resign: ResignRule | null; readonly draw: DrawRule | null };
  readonly pairings: readonly PairingExplanation[];
  /** Pairings beyond the thousand with the most games, which are left out. */
  readonly omittedPairings: number;
}
