import type { Variant } from "../../rules/variant.js";
import type { RunningEngine } from "../running-engine.js";
import type { Log } from "./program.js";

export interface StartOptions {
  readonly variant: Variant;
  /** The longest wait for any reply that is not a move. */
  readonly startupMs: number;
  readonly log?: Log;
  /** Takes warnings, such as the errors of an engine with `setupErrors = "warn"`. */
  readonly onWarning?: (text: string) => void;
}

/**
 * An engine in another process. It is created before it is started, so that it can be closed while
 * it starts. Closing it rejects any pending request.
 */
export interface ExternalEngine extends RunningEngine {
  /** The name and version that the engine reported, once it has done so. */
  readonly id?: string;
  /** Whether the engine answered `ping`, if its protocol has that command. */
  readonly answersPing?: boolean;
  /** Ends the engine's search early, if the protocol allows that. */
  stop?(): void;
  /** Starts the engine, reads the options that it declares, and checks the given options against them. */
  handshake(): Promise<void>;
  /** Call this after `handshake`. It sets the engine's options, and waits until the engine is ready. */
  prepare(): Promise<void>;
  /** Asks the engine to quit, and kills it if it does not. Returns true if it quit by itself. */
  quit(): Promise<boolean>;
}

export const STARTUP_SECONDS = 30;

export const DEFAULT_START_OPTIONS: StartOptions = {
  variant: "international",
  startupMs: 1000 * STARTUP_SECONDS,
};
