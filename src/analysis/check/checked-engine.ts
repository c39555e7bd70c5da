import type { Choice } from "../../engines/engine.js";
import type { ExternalDefinition } from "../../engines/external/definition.js";
import type { ExternalEngine, StartOptions } from "../../engines/external/external-engine.js";
import { externalKindOf } from "../../engines/kinds.js";
import type { Limit } from "../../engines/limit.js";
import { withReadableTail } from "../../engines/stderr-tail.js";
import { Clock } from "../../game/clock.js";
import type { Game } from "../../rules/game.js";
import type { Variant } from "../../rules/variant.js";
import { messageOf } from "../../system/errors.js";
import { answerWithin } from "../analyst.js";

const UNTIMED_WAIT_MS = 5000;
const TIME_MARGIN_MS = 250;
/** Engines check their limit only at intervals, so a search may use this many times its nodes or time. */
export const MAX_OVERRUN = 2.5;

/** A position in which the engine broke a rule, or seems to. Moves are in PDN notation. */
export interface Counterexample {
  readonly variant: Variant;
  readonly fen: string;
  /** The moves that were played from `fen` before the engine failed. */
  readonly moves: readonly string[];
  readonly legalMoves: readonly string[];
  /** The engine's move, or `null` if it gave no move. */
  readonly engineMove: string | null;
}

export interface CheckResult {
  readonly check: string;
  readonly passed: boolean;
  readonly detail: string;
  /** What the user should change, if the check failed or passed with a warning. */
  readonly advice: string | null;
  readonly counterexample: Counterexample | null;
}

export function passed(check: string, detail = ""): CheckResult {
  return { check, passed: true, detail, advice: null, counterexample: null };
}

export function failed(check: string, detail: string, advice: string): CheckResult {
  return { check, passed: false, detail, advice, counterexample: null };
}

/** Asks for one move, and throws unless it comes in time. The move may be illegal. */
export async function askMove(engine: ExternalEngine, game: Game, limit: Limit): Promise<Choice> {
  const clock = new Clock(limit);
  const { allowedMs } = clock;
  const waitMs =
    allowedMs < Infinity
      ? Math.min(allowedMs + TIME_MARGIN_MS, MAX_OVERRUN * allowedMs)
      : UNTIMED_WAIT_MS;
  const choice = await answerWithin(engine.think(game, clock.moveLimit), waitMs);
  if (choice === undefined) throw new Error(`no move within ${waitMs / 1000} s`);
  return choice;
}

/** The engine under test. It is restarted after a fault, so that the fault does not fail later checks. */
export class CheckedEngine {
  private engine: ExternalEngine | undefined;

  constructor(
    private readonly definition: ExternalDefinition,
    private options: StartOptions,
  ) {}

  get isRunning(): boolean {
    return this.engine !== undefined;
  }

  /** Creates the adapter, and leaves the start-up to the caller. */
  async create(): Promise<ExternalEngine> {
    await this.quit();
    this.engine = await externalKindOf(this.definition).adapter(this.definition, this.options);
    return this.engine;
  }

  async running(variant = this.options.variant): Promise<ExternalEngine> {
    if (this.engine !== undefined && variant === this.options.variant) return this.engine;
    this.options = { ...this.options, variant };
    const engine = await this.create();
    await engine.handshake();
    await engine.prepare();
    return engine;
  }

  /** Ends the engine after a fault, and returns the description of that fault. */
  async abandon(error: unknown): Promise<string> {
    const detail = [messageOf(error), await this.engine?.evidence?.()].filter(Boolean).join("; ");
    await this.quit();
    return withReadableTail(detail);
  }

  async quit(): Promise<void> {
    await this.engine?.quit();
    this.engine = undefined;
  }
}
