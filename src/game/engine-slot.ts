// Holds one player's engine on one thread. The engine is kept between games, unless it fails.

import { isDeepStrictEqual } from "node:util";
import { missingAsset } from "../engines/builtin/resources.js";
import type { GameSetup } from "../engines/engine.js";
import { describeStartFailure } from "../engines/external/start.js";
import { EngineFault } from "../engines/fault.js";
import type { ThreadContext } from "../engines/kind.js";
import { keepsBoard, kindOf } from "../engines/kinds.js";
import type { OptionValues } from "../engines/options.js";
import { OwnBook } from "../engines/own-book/own-book.js";
import { withOptions, type Player } from "../engines/player.js";
import type { RunningEngine, SeenHashes } from "../engines/running-engine.js";
import type { Colour } from "../rules/colour.js";
import { at, quoted, RunError } from "../system/errors.js";
import { BookThenEngine } from "./book-moves.js";

/** Starting is retried, because an idle engine may have exited, or its port may be in use. */
const START_ATTEMPTS = 3;

export class EngineSlot {
  private engine: RunningEngine | undefined;
  private changes: OptionValues = {};
  private book: OwnBook | undefined;

  constructor(
    readonly player: Player,
    private readonly context: ThreadContext,
  ) {}

  /**
   * Returns an engine that is ready for a game. If this fails, the run stops, and the engine does
   * not lose a game by forfeit.
   */
  async newGame(setup: GameSetup, changes: OptionValues = {}): Promise<RunningEngine> {
    const hash = this.player.definition.ownBook?.hash;
    if (hash === undefined) return this.beginGame(setup, changes);
    const { ownBooks } = this.context.resources;
    this.book ??= new OwnBook(ownBooks.get(hash) ?? missingAsset(this.player));
    // A DXP engine moves by itself whenever it has the turn, so its game begins after the book.
    const beginsLate = keepsBoard(this.player);
    const engine = await this.beginGame(beginsLate ? undefined : setup, changes);
    const takeOver = async (): Promise<RunningEngine> =>
      beginsLate ? this.beginGame(setup, changes) : engine;
    return new BookThenEngine(this.book, setup.seed, takeOver);
  }

  /** Without `setup`, the engine is only started. */
  private async beginGame(
    setup: GameSetup | undefined,
    changes: OptionValues,
  ): Promise<RunningEngine> {
    if (!isDeepStrictEqual(changes, this.changes) && this.engine?.configure?.(changes) !== true)
      await this.closeEngine();
    this.changes = changes;

    for (let attempt = 1; ; attempt++) {
      const fresh = this.engine === undefined;
      try {
        const engine = this.engine ?? (await this.start());
        if (setup !== undefined) await engine.newGame?.(setup);
        return engine;
      } catch (error) {
        const message = await describeStartFailure(this.player.name, this.engine, error);
        await this.closeEngine();
        const transient = error instanceof EngineFault && !(fresh && error.kind === "hang");
        if (!transient || attempt === START_ATTEMPTS || this.context.stopRequested())
          throw new RunError(message);
      }
    }
  }

  /**
   * Takes over the running engine of `idle`, a slot that is about to close, if that engine can be
   * reconfigured for this slot's player.
   */
  reuseEngineOf(idle: EngineSlot): void {
    if (this.engine !== undefined || idle.engine === undefined) return;
    const { definition } = withOptions(this.player, this.changes);
    if (kindOf(definition).reuse?.(idle.engine, idle.player.definition, definition) === true)
      [this.engine, idle.engine] = [idle.engine, undefined];
  }

  /**
   * Throws if the engine's files have changed, because a different version of the engine may then
   * have played the last game.
   */
  checkVersion(seen: SeenHashes): void {
    at(`engine ${quoted(this.player.name)}`, () => this.engine?.checkUnchanged?.(seen));
  }

  async endGame(winner: Colour | null, misbehaved: boolean): Promise<void> {
    try {
      if (!misbehaved) await this.engine?.endGame?.(winner);
    } catch {
      return this.closeEngine();
    }
    if (this.engine?.needsRestart?.(misbehaved) === true) await this.closeEngine();
  }

  async closeEngine(): Promise<void> {
    const { engine } = this;
    this.engine = undefined;
    await engine?.close?.();
  }

  private async start(): Promise<RunningEngine> {
    const player = withOptions(this.player, this.changes);
    const engine = await kindOf(player.definition).create(player, this.context);
    this.engine = engine;
    if (this.context.stopRequested()) throw new RunError("the run has been stopped");
    await engine.start?.();
    return engine;
  }
}
