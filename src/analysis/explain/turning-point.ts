// Finds the turning point of a decisive game, and where an engine had a winning score.

import { COLOURS, type Colour } from "../../rules/colour.js";
import type { Variant } from "../../rules/variant.js";
import { MAN } from "../score-scale.js";
import type { Phase } from "./explanation.js";
import type { GameTrace } from "./game-trace.js";

/**
 * An engine has seen the result from its first score of a man, unless its score later falls below this
 * twice in a row. A single low score usually means only that it has seen a repetition.
 */
const STILL_AHEAD = 50;

/** An engine has a winning position when it has scored this much for a number of moves in a row. */
const WINNING_SCORE = 200;
const WINNING_MOVES = 3;

export const MAX_PIECES = { middlegame: 30, ending: 16 } as const;

/**
 * An engine is short of time if it used less than this share of its opponent's time in the plies
 * before a turning point.
 */
const SHORT_SHARE = 0.5;
const TIMED_PLIES = 12;

/**
 * The ply from which the winner's lead was seen for the rest of the game, with the lead at that ply
 * and just before.
 */
export interface Sighting {
  readonly ply: number;
  /** NaN if there was no score before. */
  readonly before: number;
  readonly after: number;
  /** The size of that change in hundredths of a man. The two scores above are on the engine's own scale. */
  readonly steepness: number;
}

/** Leads are capped at this, so that a forced win does not outweigh every other fall in score. */
const MAX_LEAD = 500;

function steepnessOf(before: number, after: number): number {
  return Math.min(after, MAX_LEAD) - Math.max(before, -MAX_LEAD);
}

export interface Turn {
  /** The earliest ply at which either engine saw the result. */
  readonly ply: number;
  /** Whether the game was already lost at the end of the opening. */
  readonly fromTheStart: boolean;
  readonly judgedBy: "scores" | "material";
  /** Where the loser saw the result, if it did. */
  readonly fall: Sighting;
  readonly winnersPly: number;
  readonly warningPlies: number | null;
}

export function phaseOf(pieces: number): Phase {
  if (pieces <= MAX_PIECES.ending) return "ending";
  return pieces <= MAX_PIECES.middlegame ? "middlegame" : "opening";
}

/** Follows one engine's scores in a game. `sign` is 1 if that engine won, and -1 if it lost. */
class ScoreTracker {
  /** The choice from which the engine has seen the result, or -1. */
  seenAt = -1;
  /** The engine's latest choice with a score, and its last one before `seenAt`, or -1. */
  lastChoice = -1;
  private choiceBefore = -1;
  private lastLead = NaN;

  constructor(
    private readonly trace: GameTrace,
    private readonly sign: number,
  ) {}

  see(choice: number): void {
    const lead = this.sign * this.trace.advantage(choice);
    if (lead < STILL_AHEAD && this.lastLead < STILL_AHEAD) this.seenAt = -1;
    else if (this.seenAt < 0 && lead >= MAN) {
      this.seenAt = choice;
      this.choiceBefore = this.lastChoice;
    }
    this.lastLead = lead;
    this.lastChoice = choice;
  }

  sighting(): Sighting | undefined {
    const { trace, seenAt, choiceBefore, sign } = this;
    if (seenAt < 0) return undefined;
    // The score of choice -1 is NaN.
    return {
      ply: trace.plyOf(seenAt),
      before: sign * trace.score(choiceBefore),
      after: sign * trace.score(seenAt),
      steepness: steepnessOf(sign * trace.advantage(choiceBefore), sign * trace.advantage(seenAt)),
    };
  }
}

/** The last position without a capture to make in which the winner was not yet ahead in material. */
function turnByMaterial(trace: GameTrace, winner: Colour): Turn | undefined {
  let ahead = -1;
  let ply = trace.plies - 1;
  for (; ply >= trace.openingPlies; ply--) {
    if (trace.isCapture(ply)) continue;
    if (trace.materialLead(winner, ply) <= 0) break;
    ahead = ply;
  }
  if (ahead < 0) return undefined;
  // A combination begins before its sacrifices.
  while (
    ply - 2 >= trace.openingPlies &&
    trace.mover(ply) === winner &&
    trace.isCapture(ply - 1) &&
    trace.materialLead(winner, ply) < 0
  )
    ply -= 2;
  const fromTheStart = ply < trace.openingPlies;
  const leadAt = (at: number): number => MAN * trace.materialLead(winner, at);
  const [before, after] = [fromTheStart ? NaN : leadAt(ply), leadAt(ahead)];
  return {
    ply: Math.max(ply, trace.openingPlies),
    fromTheStart,
    judgedBy: "material",
    fall: { ply: ahead - 1, before, after, steepness: steepnessOf(before, after) },
    winnersPly: trace.nextOf(winner, ply),
    warningPlies: null,
  };
}

/** Whether all of the mover's earlier moves since the book were forced. */
function isFirstChoice(trace: GameTrace, ply: number): boolean {
  for (let earlier = ply - 2; earlier >= trace.openingPlies; earlier -= 2)
    if (!trace.isForced(earlier)) return false;
  return true;
}

/**
 * Finds the turning point from the engines' scores, or else from material. Material is not used in
 * `losing`.
 */
export function turnOf(trace: GameTrace, winner: Colour, variant: Variant): Turn | undefined {
  const [winning, losing] = [new ScoreTracker(trace, 1), new ScoreTracker(trace, -1)];
  const winnersSide = COLOURS.indexOf(winner);
  for (let choice = 0; choice < trace.choices; choice++) {
    if (!Number.isNaN(trace.score(choice)))
      (trace.sideOf(choice) === winnersSide ? winning : losing).see(choice);
  }
  const [won, lost] = [winning.sighting(), losing.sighting()];
  const first = won && (!lost || won.ply < lost.ply) ? won : lost;
  if (!first) return variant === "losing" ? undefined : turnByMaterial(trace, winner);

  const bothScored = winning.lastChoice >= 0 && losing.lastChoice >= 0;
  return {
    ply: first.ply,
    fromTheStart: isFirstChoice(trace, first.ply),
    judgedBy: "scores",
    fall: lost ?? first,
    winnersPly: won?.ply ?? trace.nextOf(winner, first.ply - 1),
    warningPlies: bothScored ? (lost?.ply ?? trace.plies) - (won?.ply ?? trace.plies) : null,
  };
}

/**
 * Whether this side ever had a winning position. If so, it usually still has at the end, so the search
 * starts there.
 */
export function heldWin(trace: GameTrace, colour: Colour): boolean {
  const side = COLOURS.indexOf(colour);
  for (let choice = trace.choices - 1, moves = 0; choice >= 0; choice--) {
    if (trace.sideOf(choice) !== side) continue;
    const score = trace.advantage(choice);
    if (score < WINNING_SCORE) moves = 0;
    else if (score >= WINNING_SCORE && ++moves === WINNING_MOVES) return true;
  }
  return false;
}

/** The choice with this side's highest score. */
export function peakOf(trace: GameTrace, colour: Colour): number {
  const side = COLOURS.indexOf(colour);
  let peak = 0;
  for (let choice = 0, highest = -Infinity; choice < trace.choices; choice++) {
    if (trace.sideOf(choice) === side && trace.advantage(choice) > highest) {
      highest = trace.advantage(choice);
      peak = choice;
    }
  }
  return peak;
}

function meanTimeBefore(trace: GameTrace, colour: Colour, end: number): number {
  let seconds = 0;
  let moves = 0;
  for (
    let ply = trace.nextOf(colour, Math.max(trace.openingPlies, end - TIMED_PLIES));
    ply < end;
    ply += 2
  ) {
    if (trace.isForced(ply)) continue;
    seconds += trace.secondsFrom(ply) - trace.secondsFrom(ply + 1);
    moves++;
  }
  return seconds / moves;
}

/** The side that was short of time on the moves before this ply, if either was. */
export function shortOfTime(trace: GameTrace, ply: number): Colour | undefined {
  const white = meanTimeBefore(trace, "white", ply);
  const black = meanTimeBefore(trace, "black", ply);
  if (white < SHORT_SHARE * black) return "white";
  return black < SHORT_SHARE * white ? "black" : undefined;
}
