// A replayed game, with the search data of each move that was not forced.

import { CHOICE_FIELDS, GameReplay, type StoredLine } from "../../game/replay.js";
import { parseStoredFen } from "../../notation/fen.js";
import type { Colour } from "../../rules/colour.js";
import type { Placement } from "../../rules/kernel.js";
import { inHundredths, MAN } from "../score-scale.js";

/** The offsets of the fields in the record of one move. Each field has eight bytes. */
const PLY = 0;
const SCORE = 1;
const DEPTH = 2;
const TIME = 3;

/**
 * A "choice" is an engine's move that was not forced. Choices are numbered from 0. Forced moves are
 * skipped because few engines search them.
 */
export class GameTrace extends GameReplay {
  /** The score that White's engine gives to a man, and then Black's. */
  manScores: readonly [number, number] = [MAN, MAN];

  /** Skips the validation of the FEN, which takes longer than a replay. */
  protected override startOf({ variant, fen }: StoredLine): Placement {
    return parseStoredFen(fen, variant);
  }

  /** The first ply, from `ply` on, that this side plays. */
  nextOf(side: Colour, ply: number): number {
    return this.mover(ply) === side ? ply : ply + 1;
  }

  plyOf(choice: number): number {
    return (this.searches[CHOICE_FIELDS * choice + PLY] ?? 0) | 0;
  }

  /**
   * Returns 0 if White made this move, and 1 if Black did. Callers use the number as an array
   * index, which is faster than a mispredicted branch.
   */
  sideOf(choice: number): number {
    return (this.plyOf(choice) & 1) ^ Number(!this.whiteBegins);
  }

  /** The mover's score. Like `depth`, it is NaN if the engine gave none. */
  score(choice: number): number {
    return this.searches[CHOICE_FIELDS * choice + SCORE] ?? NaN;
  }

  /** The mover's score, converted from the engine's own scale to hundredths of a man. */
  advantage(choice: number): number {
    return inHundredths(this.score(choice), this.manScores[this.sideOf(choice)] ?? MAN);
  }

  depth(choice: number): number {
    return this.searches[CHOICE_FIELDS * choice + DEPTH] ?? NaN;
  }

  timeMs(choice: number): number {
    return this.searches[CHOICE_FIELDS * choice + TIME] ?? 0;
  }

  /** The thinking time of both engines from this ply to the end of the game. */
  secondsFrom(ply: number): number {
    return ((this.elapsed[this.plies] ?? 0) - (this.elapsed[ply] ?? 0)) / 1000;
  }
}
