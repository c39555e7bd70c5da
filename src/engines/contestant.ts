// An engine as the referee holds it, and the ways in which it can go wrong.

import type { Colour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { Engine, MoveLimit } from "./engine.js";
import type { OptionDeclaration, OptionValues } from "./options.js";

export interface Contestant extends Engine {
  /** The options that it has, where it can say. */
  readonly declared?: readonly OptionDeclaration[];
  /** Thinks on the opponent's time. `limit` is the one expected for its own next move. */
  ponder?(game: Game, limit: MoveLimit): void;
  /** Brings the engine to rest after a game, off the clock. */
  endGame?(winner: Colour | null): Promise<void>;
  /** Changes options between games. Without this, or if it returns false, a change needs a restart. */
  configure?(options: OptionValues): boolean;
  /** Its last words, to keep with a forfeit. */
  evidence?(): Promise<string>;
}

export type FaultKind =
  | "crash"
  | "hang"
  | "unreadable-move"
  /** It refused the position, or ended a game that was not over. */
  | "gave-up"
  /** These three are how a DXP engine may properly end a game. */
  | "claimed-draw"
  | "resigned"
  | "move-limit"
  /** Something else ended its process, such as the system when it is short of memory. */
  | "killed";

/** An engine gave something other than the reply that it owed. It is restarted before it plays again. */
export class EngineFault extends Error {
  override readonly name = "EngineFault";

  constructor(
    readonly kind: FaultKind,
    message: string,
  ) {
    super(message);
  }
}
