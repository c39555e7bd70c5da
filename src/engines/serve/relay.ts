// Passes the requests of `engine serve` on to an external engine, whatever its protocol.

import { Game } from "../../rules/game.js";
import { sameMove } from "../../rules/move.js";
import type { Variant } from "../../rules/variant.js";
import type { Colour } from "../../rules/colour.js";
import { InputError, messageOf } from "../../system/errors.js";
import type { Choice, GameSetup, MoveLimit } from "../engine.js";
import type { ExternalDefinition } from "../external/definition.js";
import { DEFAULT_START_OPTIONS, type ExternalEngine } from "../external/external-engine.js";
import { variantCalled } from "../external/hub/conversions.js";
import { checkVariant, describeStartFailure } from "../external/start.js";
import { EngineFault, SetupError } from "../fault.js";
import { externalKindOf } from "../kinds.js";
import type { Limit } from "../limit.js";
import { MAX_TIMER_MS } from "../mailbox.js";
import type { OptionDeclaration, OptionValues } from "../options.js";
import {
  ServedFailure,
  SERVER_PARAMETERS,
  type Found,
  type SearchOptions,
  type ServedEngine,
} from "./served.js";

/** An engine counts as hung this long after its time has run out. */
const HANG_MS = 30_000;

function gameLimit({ clock, ...others }: MoveLimit): Limit {
  const given = Object.fromEntries(Object.entries(others).filter(([, n]) => n !== undefined));
  if (clock === undefined) return given;
  const { remainingMs: baseMs, incrementMs, movesToGo: moves } = clock;
  return { ...given, timeControl: { baseMs, incrementMs, moves } };
}

/** An engine that has failed, or whose options have changed, is started again when it is next needed. */
export class Relay implements ServedEngine {
  declared: readonly OptionDeclaration[] = [];
  private engine: ExternalEngine | undefined;
  private isStale = false;
  private isClosed = false;
  /** Whether the current process has begun a game, even one that has ended since. */
  private hasPlayed = false;
  private seed = 0;
  /** The game that the engine is playing, as far as the engine knows it. */
  private playing: { readonly game: Game; readonly colour: Colour } | undefined;
  private stopped = false;
  private onStop: (() => void) | undefined;

  constructor(
    private readonly name: string,
    private definition: ExternalDefinition,
    private variant: Variant,
    private readonly onWarning: (text: string) => void,
  ) {}

  async start(): Promise<ExternalEngine> {
    if (this.engine !== undefined && !this.isStale) return this.engine;
    await this.discard();
    const { definition, variant, onWarning } = this;
    const startOptions = { ...DEFAULT_START_OPTIONS, variant, onWarning };
    const engine = await externalKindOf(definition).adapter(definition, startOptions);
    this.engine = engine;
    try {
      if (this.isClosed) throw new EngineFault("killed", "it was closed");
      checkVariant(definition, variant);
      await engine.start?.();
    } catch (error) {
      throw await this.failure(error);
    }
    this.declared = (engine.declared ?? []).filter(({ name }) => !SERVER_PARAMETERS.has(name));
    return engine;
  }

  setOptions(changes: OptionValues): void {
    const variant = variantCalled(changes["variant"]) ?? this.variant;
    this.isStale ||= variant !== this.variant;
    this.variant = variant;
    for (const { name, default: usual } of this.declared) {
      const { options } = this.definition;
      const value = changes[name];
      if (value === undefined || String(value) === String(options[name] ?? usual)) continue;
      this.definition = { ...this.definition, options: { ...options, [name]: String(value) } };
      this.isStale ||= this.engine?.configure?.({ [name]: value }) !== true;
    }
  }

  /** Only Hub can begin a game without its colour and limit. Other engines are told at the first move. */
  async newGame(setup: GameSetup): Promise<void> {
    this.isStale ||= this.needsRestart;
    this.seed = setup.seed;
    await this.using(async (engine) => {
      await this.leaveGame(engine);
      if (this.definition.protocol === "hub") await engine.newGame?.(setup);
    });
  }

  think(game: Game, limit: MoveLimit, analysing = false): Promise<Choice> {
    this.stopped = false;
    return this.using(async (engine) => {
      if (engine.stop === undefined && Object.keys(gameLimit(limit)).length === 0)
        throw new InputError("this engine cannot be stopped, so its search needs a limit");
      try {
        return await this.choose(game, limit, analysing);
      } catch (error) {
        // A DXP engine ends its game with the clock's period, and plays on in a new game.
        if (!(error instanceof EngineFault) || error.kind !== "move-limit") throw error;
        this.playing = undefined;
        // In a game of one move, a resignation or a draw claim would look like the move limit again.
        const clock = limit.clock?.movesToGo === 1 ? { ...limit.clock, movesToGo: 2 } : limit.clock;
        return this.choose(game, { ...limit, clock }, analysing);
      }
    });
  }

  /** The engine does not ponder, because not every engine can be interrupted. */
  async analyse(
    game: Game,
    limit: MoveLimit,
    { pondering, forced }: SearchOptions,
  ): Promise<Found> {
    const legal = game.position.legalMoves();
    if (pondering) await new Promise<void>((resolve) => (this.onStop = resolve));
    if (pondering || legal.length === 0) return { line: legal.slice(0, 1) };
    const { move, ...figures } = await this.think(game, limit, forced);
    const [first, ...later] = this.engine?.lastLine?.() ?? [];
    return { ...figures, line: [move, ...(first && sameMove(first, move) ? later : [])] };
  }

  stop(): void {
    this.stopped = true;
    this.onStop?.();
    this.onStop = undefined;
  }

  close(): Promise<void> {
    this.isClosed = true;
    this.stop();
    return this.discard();
  }

  /** Whether the next game must be played by a new process. */
  private get needsRestart(): boolean {
    return this.hasPlayed && this.definition.restart;
  }

  private async choose(game: Game, limit: MoveLimit, analysing: boolean): Promise<Choice> {
    const known = this.continueGame(game) ?? (await this.enterGame(game, limit));
    const engine = await this.start();
    this.hasPlayed = true;
    const thinking =
      analysing && engine.thinkToAnalyse
        ? engine.thinkToAnalyse(known, limit)
        : engine.think(known, limit);
    this.onStop = () => engine.stop?.();
    if (this.stopped) this.stop();
    const waitMs = HANG_MS + (limit.moveMs ?? limit.clock?.remainingMs ?? Infinity);
    let timer: NodeJS.Timeout | undefined;
    const hung = new Promise<never>((_resolve, reject) => {
      const giveUp = (): void => reject(new EngineFault("hang", "it gave no move"));
      timer = setTimeout(giveUp, Math.min(waitMs, MAX_TIMER_MS));
    });
    const choice = await Promise.race([thinking, hung]).finally(() => {
      clearTimeout(timer);
      this.onStop = undefined;
    });
    const move = game.position.find(choice.move);
    if (move === undefined) {
      const { from, to } = choice.move;
      throw new EngineFault("unreadable-move", `its move from ${from} to ${to} is not legal`);
    }
    if (known !== game) known.play(move);
    return { ...choice, move };
  }

  /**
   * Returns the game to give to the engine. A DXP engine can only follow one game move by move, so
   * any other position needs a new game, and the result is `undefined`.
   */
  private continueGame(game: Game): Game | undefined {
    const { protocol } = this.definition;
    const { turn: colour, key } = game.position;
    if (protocol === "hub") return game;
    if (this.playing?.colour !== colour) return undefined;
    if (protocol !== "dxp") return game;
    const { game: known } = this.playing;
    const reply = known.position.legalMoves().find((m) => known.position.play(m).key === key);
    if (reply === undefined) return undefined;
    known.play(reply);
    return known;
  }

  /** Begins a new game at this position, and returns the game to give to the engine. */
  private async enterGame(game: Game, limit: MoveLimit): Promise<Game> {
    const { protocol, limit: own } = this.definition;
    const colour = game.position.turn;
    this.isStale ||= this.needsRestart;
    const engine = await this.start();
    await this.leaveGame(engine);
    const known = protocol === "dxp" ? new Game(game.position) : game;
    await engine.newGame?.({
      game: known,
      colour,
      limit: own ?? gameLimit(limit),
      seed: this.seed,
    });
    this.playing = { game: known, colour };
    return known;
  }

  private async leaveGame(engine: ExternalEngine): Promise<void> {
    this.playing = undefined;
    await engine.endGame?.(null);
  }

  private async using<T>(work: (engine: ExternalEngine) => Promise<T>): Promise<T> {
    const engine = await this.start();
    try {
      return await work(engine);
    } catch (error) {
      const hasFailed = error instanceof EngineFault || error instanceof SetupError;
      throw hasFailed ? await this.failure(error) : error;
    }
  }

  private async failure(error: unknown): Promise<ServedFailure> {
    const kind = error instanceof EngineFault ? error.kind : undefined;
    // `engine serve` has no `--startup-timeout`, so the message must not suggest it.
    const plain = kind === "hang" ? new Error(messageOf(error)) : error;
    const message = await describeStartFailure(this.name, this.engine, plain);
    if (kind === "resigned" || kind === "claimed-draw") this.playing = undefined;
    else await this.discard();
    return new ServedFailure(kind, message);
  }

  private async discard(): Promise<void> {
    await this.engine?.quit();
    this.engine = undefined;
    this.playing = undefined;
    this.isStale = false;
    this.hasPlayed = false;
  }
}
