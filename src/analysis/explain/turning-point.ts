// Finds the turning point of a decisive game, and where an engine had a winning score.

import { COLOURS, type Colour } from "../../rules/colour.js";
import type { Variant } from "../../rules/variant.js";
import { MAN } from "../score-scale.js";
import type { GameTrace } from "./game-trace.js";

/**
 * An engine has seen who wins from the move at which its score shows the winner a man ahead. That
 * move is discarded if the lead is later below this value in two scores in a row. One low score is
 * not enough, because it usually comes from a repeated position.
 */
const STILL_AHEAD = 50;

/** An engine is winning once its score is at least `WINNING_SCORE` for `WINNING_MOVES` in a row. */
const WINNING_SCORE = 200;
const WINNING_MOVES = 3;

/**
 * An engine is short of time if it used less than `SHORT_SHARE` of its opponent's time in the
 * `TIMED_PLIES` plies before the game was decided.
 */
const SHORT_SHARE = 0.5;
const TIMED_PLIES = 12;

/** The ply from which the winner stayed ahead, and the winner's lead before and after it. */
export interface Sighting {
  readonly ply: number;
  /** NaN if there was no score before. */
  readonly before: number;
  readonly after: number;
  /** The change from `before` to `after`, converted to hundredths of a man. */
  readonly steepness: number;
}

/** Leads are capped at this, so that a forced win does not outweigh every other fall in score. */
const MAX_LEAD = 500;

function steepnessOf(before: number, after: number): number {
  return Math.min(after, MAX_LEAD) - Math.max(before, -MAX_LEAD);
}

export interface Turn {
  /** The first ply at which either engine's score showed who would win. */
  readonly ply: number;
  /** Whether the game was already lost at the end of the opening. */
  readonly fromTheStart: boolean;
  readonly judgedBy: "scores" | "material";
  /** The ply at which the loser's score fell. If it never fell, the ply at which the winner's score rose. */
  readonly fall: Sighting;
  readonly winnersPly: number;
  readonly warningPlies: number | null;
}

/** Follows one engine's scores in a game. `sign` is 1 if that engine won, and -1 if it lost. */
class ScoreTracker {
  /** The index of the move since which this engine's score has shown who wins, or -1. */
  seenAt = -1;
  /**
   * `lastChoice` is the index of the engine's latest move with a score. `choiceBefore` is the index
   * of its last such move before `seenAt`. Each is -1 if there is no such move.
   */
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
    // If there is no earlier move, the index is -1 and the score is NaN.
    return {
      ply: trace.plyOf(seenAt),
      before: sign * trace.score(choiceBefore),
      after: sign * trace.score(seenAt),
      steepness: steepnessOf(sign * trace.advantage(choiceBefore), sign * trace.advantage(seenAt)),
    };
  }
}

/** Finds the last position in which no capture is possible and the winner has no extra material. */
function turnByMaterial(trace: GameTrace, winner: Colour): Turn | undefined {
  let ahead = -1;
  let ply = trace.plies - 1;
  for (; ply >= trace.openingPlies; ply--) {
    if (trace.isCapture(ply)) continue;
    if (trace.materialLead(winner, ply) <= 0) break;
    ahead = ply;
  }
  if (ahead < 0) return undefined;
  // Step back over the sacrifices, to the first move of the combination.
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

/** Finds the ply that decided the game. If no score shows it, material is used, except in losing draughts. */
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

/** Whether this side ever had a winning score. The loop runs backwards, as such scores come late. */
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

/** Returns the index of the unforced move at which this side's score was highest. */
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
