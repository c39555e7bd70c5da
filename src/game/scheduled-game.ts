import type { OptionValues } from "../engines/options.js";
import type { Player } from "../engines/player.js";
import { parseOpening, playAtRandom } from "../openings/opening.js";
import type { ByColour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { GameSettings } from "./settings.js";

export interface ScheduledGame {
  readonly pairing: number;
  /**
   * Games 2n and 2n + 1 form pair n, and use the same opening. The first engine has White in the
   * first game, and Black in the second.
   */
  readonly number: number;
  /** A seat is an engine's place in the run's list of engines, from 0. */
  readonly seats: ByColour<number>;
  readonly opening: string;
  readonly seed: number;
  /** Set for a quick game of a screen. Such games have their own numbers, and are never stored. */
  readonly quick?: true;
  /** Option values that replace the engines' own settings for this game. */
  readonly options?: ByColour<OptionValues>;
}

export function inSeat<T>(players: readonly T[], seat: number): T {
  const player = players[seat];
  if (player === undefined) throw new RangeError(`no player in seat ${seat}`);
  return player;
}

/** Returns the game after its opening and any random moves, before the first engine move. */
export function openedGame(
  { variant, randomPlies = 0, adjudication }: GameSettings,
  { opening, seed }: ScheduledGame,
): Game {
  const game = parseOpening(opening, variant);
  game.repetitionAlwaysDraws = adjudication.repetitionByVariant !== true;
  playAtRandom(game, randomPlies, seed);
  return game;
}

/** A player's identity for a game's fingerprint. Changed options give a different identity. */
export function identityWith({ identity }: Player, changes: OptionValues | undefined): string {
  return changes === undefined ? identity : identity + JSON.stringify(changes);
}
