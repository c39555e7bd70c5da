import type { ByColour } from "../rules/colour.js";
import type { Position } from "../rules/position.js";
import { fingerprintOf } from "../system/content-hash.js";
import type { Ending } from "./ending.js";
import type { ScheduledGame } from "./scheduled-game.js";

export interface GameRecord {
  /** The first position, or `null` for the usual start. */
  readonly fen: string | null;
  /** The moves in PDN, including the opening, separated by spaces and without move numbers. */
  readonly moves: string;
  readonly plies: number;
  readonly openingPlies: number;
  readonly ending: Ending;
  /** One search for each ply after the opening; see `searches.ts`. */
  readonly searches: Uint8Array;
  /** A hash that is equal for a game and any exact repeat of it. */
  readonly fingerprint: bigint;
  /** When the game ended, in UTC. */
  readonly date: string;
}

export interface PlayedGame extends Pick<ScheduledGame, "pairing" | "number" | "seats" | "quick"> {
  readonly record: GameRecord;
  /**
   * Set for a game that was played on another machine: that machine's name, and the factor by which
   * it multiplied the time limits.
   */
  readonly worker?: { readonly name: string; readonly timeFactor: number };
}

/**
 * Hashes the engines, the position after the opening, and the engines' moves. The opening's moves
 * are ignored.
 */
export function gameFingerprint(
  identities: ByColour<string>,
  afterOpening: Position,
  engineMoves: readonly string[],
): bigint {
  const { variant, key } = afterOpening;
  return fingerprintOf(
    [identities.white, identities.black, variant, key, engineMoves.join(" ")].join("\n"),
  );
}
