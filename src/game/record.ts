import type { ByColour } from "../rules/colour.js";
import type { Position } from "../rules/position.js";
import { fingerprintOf } from "../system/content-hash.js";
import type { Ending } from "./ending.js";
import type { ScheduledGame } from "./scheduled-game.js";

/** A finished game between engines, as plain data that can cross threads. */
export interface GameRecord {
  /** The first position, or `null` for the usual start. */
  readonly fen: string | null;
  /** Bare PDN moves with spaces between, the opening's included. */
  readonly moves: string;
  readonly plies: number;
  readonly openingPlies: number;
  readonly ending: Ending;
  /** One search for each ply after the opening; see `searches.ts`. */
  readonly searches: Uint8Array;
  /** Equal for a game and its replay. */
  readonly fingerprint: bigint;
  /** When the game ended, in UTC. */
  readonly date: string;
}

export interface PlayedGame extends Pick<ScheduledGame, "pairing" | "number" | "seats"> {
  readonly record: GameRecord;
  /** For a game from another machine: which, and by how much it stretched the clocks. */
  readonly worker?: { readonly name: string; readonly timeFactor: number };
}

/** The same engines making the same moves from the same position, however it was reached. */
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
