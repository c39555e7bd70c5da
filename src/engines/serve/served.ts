import { SEED_PARAMETER } from "../../protocols/hub.js";
import type { Game } from "../../rules/game.js";
import type { Move } from "../../rules/move.js";
import type { Variant } from "../../rules/variant.js";
import type { Choice, GameSetup, MoveLimit, SearchInfo } from "../engine.js";
import type { FaultKind } from "../fault.js";
import type { OptionDeclaration, OptionValues } from "../options.js";

/** The Hub parameters that the server declares itself, whichever engine it serves. */
export const SERVER_PARAMETERS: ReadonlySet<string> = new Set([
  "variant",
  "ponder",
  SEED_PARAMETER,
]);

export interface Found extends SearchInfo {
  /** The chosen move and the expected play after it. It is empty if there is no legal move. */
  readonly line: readonly Move[];
}

export interface SearchOptions {
  /** Whether to search even if only one move is legal, to get a score. */
  readonly forced: boolean;
  /** Whether the search is on the opponent's time, and so ends with `stop`. */
  readonly pondering: boolean;
  readonly onDepth: (found: Found) => void;
}

export interface ServedEngine {
  setOptions(changes: OptionValues): void | Promise<void>;
  newGame(setup: GameSetup): Promise<void>;
  think(game: Game, limit: MoveLimit): Promise<Choice>;
  analyse(game: Game, limit: MoveLimit, options: SearchOptions): Promise<Found>;
  /** Asks the current search to return soon. */
  stop(): void;
  close(): Promise<void>;
}

/** A served external engine did not start, or gave no move. The message may quote its error output. */
export class ServedFailure extends Error {
  constructor(
    readonly kind: FaultKind | undefined,
    message: string,
  ) {
    super(message);
  }

  /** Whether the engine ended its game in a legitimate way, and is still running. */
  get isGameEnd(): boolean {
    return this.kind === "resigned" || this.kind === "claimed-draw";
  }
}

export interface Served {
  readonly name: string;
  readonly engine: ServedEngine;
  /** Whether the engine is another program, which may be unable to stop its search. */
  readonly isOutside: boolean;
  readonly declared: readonly OptionDeclaration[];
  readonly options: OptionValues;
  readonly variant: Variant;
  /** The limit in the engine's definition. It overrides any limit that the other program sends. */
  readonly limit: MoveLimit | undefined;
  readonly onFailure: (failure: ServedFailure) => void;
}
