// An engine as damarena drives it: the public `Engine`, and what only some kinds can do.

import type { Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { Move } from "../rules/move.js";
import type { Engine, MoveLimit } from "./engine.js";
import type { OptionDeclaration, OptionValues } from "./options.js";

/** Hashes by path. Checks made together share one, so a file of both engines is looked at once. */
export type SeenHashes = Map<string, string | undefined>;

export interface RunningEngine extends Engine {
  /** The options that it declares, if its protocol has that. */
  readonly declared?: readonly OptionDeclaration[];
  /** Gets it ready to play. It exists before that, so that it can be closed while it starts. */
  start?(): Promise<void>;
  /** Throws if a file that it may have read since its start has changed. */
  checkUnchanged?(seen: SeenHashes): void;
  /** Whether the next game needs a new instance. `forfeited` says that it lost this one by a fault. */
  needsRestart?(forfeited: boolean): boolean;
  /** Thinks on the opponent's time. `limit` is the one expected for its own next move. */
  ponder?(game: Game, limit: MoveLimit): void;
  /** Stops any search and tells it the result, off the clock. */
  endGame?(winner: Colour | null): Promise<void>;
  /** Changes options between games. Without this, or if it returns false, a change needs a restart. */
  configure?(options: OptionValues): boolean;
  /** The principal variation of its last search, if it gave one. */
  lastLine?(): readonly Move[];
  /** Its last message and the end of its standard error, to keep with a forfeit. */
  evidence?(): Promise<string>;
}
