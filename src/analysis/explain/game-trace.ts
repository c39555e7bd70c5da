// A replayed game as `explain` reads it: by the moves at which an engine had a choice.

import { CHOICE_FIELDS, GameReplay } from "../../game/replay.js";
import type { Colour } from "../../rules/colour.js";
import { inHundredths, MAN } from "../score-scale.js";

/** The layout of `Choice`, in numbers of eight bytes. */
const PLY = 0;
const SCORE = 1;
const DEPTH = 2;
const TIME = 3;

/**
 * A choice is an engine's move that was not forced, and choices count from 0. Few engines search a forced
 * move, so it says nothing about them.
 */
export class GameTrace extends GameReplay {
  /** The score that White's engine gives to a man, and then Black's. */
  manScores: readonly [number, number] = [MAN, MAN];

  /** The first ply, from `ply` on, that this side plays. */
  nextOf(side: Colour, ply: number): number {
    return this.mover(ply) === side ? ply : ply + 1;
  }

  plyOf(choice: number): number {
    return (this.searches[CHOICE_FIELDS * choice + PLY] ?? 0) | 0;
  }

  /**
   * 0 for White and 1 for Black. Loops use it as an index, because a branch on it would often be
   * mispredicted.
   */
  sideOf(choice: number): number {
    return (this.plyOf(choice) & 1) ^ Number(!this.whiteBegins);
  }

  /** The mover's score. Like `depth`, it is NaN if the engine gave none. */
  score(choice: number): number {
    return this.searches[CHOICE_FIELDS * choice + SCORE] ?? NaN;
  }

  /** The mover's score in hundredths of a man, whatever its own scale is. */
  advantage(choice: number): number {
    return inHundredths(this.score(choice), this.manScores[this.sideOf(choice)] ?? MAN);
  }

  depth(choice: number): number {
    return this.searches[CHOICE_FIELDS * choice + DEPTH] ?? NaN;
  }

  timeMs(choice: number): number {
    return this.searches[CHOICE_FIELDS * choice + TIME] ?? 0;
  }

  /** The engines' time from this ply to the end. */
  secondsFrom(ply: number): number {
    return ((this.elapsed[this.plies] ?? 0) - (this.elapsed[ply] ?? 0)) / 1000;
  }
}
