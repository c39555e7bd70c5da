// The internal interface of an engine: the public `Engine`, plus optional features.

import type { Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { Move } from "../rules/move.js";
import type { Engine, MoveLimit } from "./engine.js";
import type { OptionDeclaration, OptionValues } from "./options.js";

/** File hashes by path. Both engines of a game share one map, so each file is hashed only once. */
export type SeenHashes = Map<string, string | undefined>;

export interface RunningEngine extends Engine {
  /** The options that the engine declares, if its protocol supports that. */
  readonly declared?: readonly OptionDeclaration[];
  /** Makes the engine ready to play. Calling `close` interrupts a start that is in progress. */
  start?(): Promise<void>;
  /** Throws if a file that the engine may have read has changed since the engine started. */
  checkUnchanged?(seen: SeenHashes): void;
  /** Whether to restart the engine before the next game, given whether it forfeited the last one. */
  needsRestart?(forfeited: boolean): boolean;
  /** Called before each of the engine's moves. This is not timed. */
  prepareMove?(game: Game): Promise<void>;
  /** Thinks on the opponent's time. `limit` is the expected limit for the engine's next move. */
  ponder?(game: Game, limit: MoveLimit): void;
  /** Stops any search and tells the engine the result. This is not timed. */
  endGame?(winner: Colour | null): Promise<void>;
  /** Changes options between games. If this is absent or returns false, the engine must restart. */
  configure?(options: OptionValues): boolean;
  lastLine?(): readonly Move[];
  /** Returns the engine's last message and stderr output, to store with a game that it forfeits. */
  evidence?(): Promise<string>;
}
