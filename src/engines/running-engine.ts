// The internal interface of an engine: the public `Engine`, plus features that only some kinds have.

import type { Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { Move } from "../rules/move.js";
import type { Engine, MoveLimit } from "./engine.js";
import type { OptionDeclaration, OptionValues } from "./options.js";

/** File hashes by path. Checks that run together share one map, so each file is examined only once. */
export type SeenHashes = Map<string, string | undefined>;

export interface RunningEngine extends Engine {
  /** The options that the engine declares, if its protocol supports that. */
  readonly declared?: readonly OptionDeclaration[];
  /** Makes the engine ready to play. This is separate from creation, so that it can be closed while starting. */
  start?(): Promise<void>;
  /** Throws if a file that the engine may have read has changed since the engine started. */
  checkUnchanged?(seen: SeenHashes): void;
  /** Whether the next game needs a new instance. `forfeited` is true if the engine forfeited this game. */
  needsRestart?(forfeited: boolean): boolean;
  /** Thinks on the opponent's time. `limit` is the one expected for its own next move. */
  ponder?(game: Game, limit: MoveLimit): void;
  /** Stops any search and tells the engine the result. This is not timed. */
  endGame?(winner: Colour | null): Promise<void>;
  /** Changes options between games. Without this, or if it returns false, a change needs a restart. */
  configure?(options: OptionValues): boolean;
  lastLine?(): readonly Move[];
  /** Returns the engine's last message and the end of its standard error, to be stored with a forfeit. */
  evidence?(): Promise<string>;
}
