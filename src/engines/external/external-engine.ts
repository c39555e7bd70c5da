import type { Move } from "../../rules/move.js";
import type { Variant } from "../../rules/variant.js";
import type { RunningEngine } from "../running-engine.js";
import type { Log } from "./program.js";

/** What an engine is started for. */
export interface StartOptions {
  readonly variant: Variant;
  /** The longest wait for any reply that is not a move. */
  readonly startupMs: number;
  readonly log?: Log;
  /** Takes the errors that an engine's definition makes warnings of. */
  readonly onWarning?: (text: string) => void;
}

/**
 * An engine in another process. It exists before it is ready, so that it can be closed while it
 * starts, and closing it fails whatever is waiting for it.
 */
export interface ExternalEngine extends RunningEngine {
  /** The name and version that it gives itself, once it has. */
  readonly id?: string;
  /** The line behind its last move, if it told one. */
  lastLine?(): Move[];
  /** Whether it has answered `ping`, if its protocol has that. */
  readonly answersPing?: boolean;
  /** Ends its search early, if its protocol allows. */
  stop?(): void;
  /** Starts it, learns its options, and checks ours against them. */
  handshake(): Promise<void>;
  /** Has it load whatever it needs to play. */
  prepare(): Promise<void>;
  /** Asks it to quit, makes it if it does not, and says whether it did. */
  quit(): Promise<boolean>;
}

export const STARTUP_SECONDS = 30;

export const DEFAULT_START_OPTIONS: StartOptions = {
  variant: "international",
  startupMs: 1000 * STARTUP_SECONDS,
};
