import type { Game } from "../../rules/game.js";
import type { Variant } from "../../rules/variant.js";
import type { Choice, MoveLimit } from "../engine.js";
import type { RunningEngine } from "../running-engine.js";
import type { ExternalDefinition } from "./definition.js";
import type { Log } from "./program.js";

export interface StartOptions {
  readonly variant: Variant;
  /** The longest wait for any reply that is not a move. */
  readonly startupMs: number;
  readonly log?: Log;
  /** Receives warnings, such as the errors of an engine with `setupErrors = "warn"`. */
  readonly onWarning?: (text: string) => void;
}

/**
 * An engine in another process. Creating and starting are separate steps, so that the engine can be
 * closed during start-up. Closing it rejects any pending request.
 */
export interface ExternalEngine extends RunningEngine {
  /** The engine's name and version. Absent until the engine has reported them. */
  readonly id?: string;
  /** Whether the engine answered `ping`, if its protocol has that command. */
  readonly answersPing?: boolean;
  /** Ends the engine's search early, if the protocol allows that. */
  stop?(): void;
  /** Like `think`, but asks for a search even if only one move is legal, if the protocol can. */
  thinkToAnalyse?(game: Game, limit: MoveLimit): Promise<Choice>;
  /** Starts the engine, and checks the given options against the options that it declares. */
  handshake(): Promise<void>;
  /** Sets the engine's options, and waits until the engine is ready. Call `handshake` first. */
  prepare(): Promise<void>;
  /** Asks the engine to quit, and kills it if it does not. Returns true if it quit by itself. */
  quit(): Promise<boolean>;
}

export const STARTUP_SECONDS = 30;

export const DEFAULT_START_OPTIONS: StartOptions = {
  variant: "international",
  startupMs: 1000 * STARTUP_SECONDS,
};

/** Returns the default start options, with a variant that this engine can play. */
export function startOptionsFor({ variants }: ExternalDefinition): StartOptions {
  return { ...DEFAULT_START_OPTIONS, variant: variants?.[0] ?? DEFAULT_START_OPTIONS.variant };
}
