// One player's engine on one thread. It is kept between games, and replaced when it has gone wrong.

import { isDeepStrictEqual } from "node:util";
import { BuiltinEngine } from "../engines/builtin/builtin-engine.js";
import { startBuiltin, type EngineResources } from "../engines/builtin/resources.js";
import { ThreadedEngine } from "../engines/builtin/threaded.js";
import type { GameSetup } from "../engines/engine.js";
import type { ExternalDefinition } from "../engines/external/definition.js";
import type { StartOptions } from "../engines/external/external-engine.js";
import { hashedFiles, isScript } from "../engines/external/file-hashes.js";
import { adapterFor, checkUnchanged, complaintAbout } from "../engines/external/start.js";
import { EngineFault } from "../engines/fault.js";
import type { OptionValues } from "../engines/options.js";
import { withOptions, type Player } from "../engines/player.js";
import type { RunningEngine } from "../engines/running-engine.js";
import type { Colour } from "../rules/colour.js";
import { at, quoted, RunError } from "../system/errors.js";

export interface Surroundings {
  readonly resources: EngineResources;
  readonly startOptions: StartOptions;
  /** Whether a built-in engine must leave this thread free, to hear an opponent that ponders. */
  readonly threaded: boolean;
  readonly stopRequested: () => boolean;
}

/** An engine may have died while idle, or lost a race for its port. */
const START_ATTEMPTS = 3;

export class Seat {
  private engine: RunningEngine | undefined;
  private changes: OptionValues = {};
  /** The files that could still change the play of the running process. */
  private watched: ExternalDefinition["files"] = [];

  constructor(
    readonly player: Player,
    private readonly surroundings: Surroundings,
  ) {}

  /** An engine that is ready for this game. Failing to get one is never a game's result. */
  async enter(setup: GameSetup, changes: OptionValues = {}): Promise<RunningEngine> {
    if (!isDeepStrictEqual(changes, this.changes) && this.engine?.configure?.(changes) !== true)
      await this.vacate();
    this.changes = changes;

    for (let attempt = 1; ; attempt++) {
      const fresh = this.engine === undefined;
      try {
        const engine = this.engine ?? (await this.start());
        await engine.newGame?.(setup);
        return engine;
      } catch (error) {
        const complaint = await complaintAbout(this.player.name, this.engine, error);
        await this.vacate();
        const passing = error instanceof EngineFault && !(fresh && error.kind === "hang");
        if (!passing || attempt === START_ATTEMPTS || this.surroundings.stopRequested())
          throw new RunError(complaint);
      }
    }
  }

  /**
   * Takes the kernel of a seat that is being given up, if new options make it this seat's engine.
   * Starting a kernel costs more than a quick game, and each game begins with a clean one anyway.
   */
  inherit(idle: Seat): void {
    const [own, other] = [this.player.definition, idle.player.definition];
    if (this.engine !== undefined || own.protocol !== "builtin" || other.protocol !== "builtin")
      return;
    if (own.kernel !== other.kernel || own.weights !== other.weights) return;
    if (!(idle.engine instanceof BuiltinEngine)) return;
    idle.engine.configure({ ...own.options, ...this.changes });
    [this.engine, idle.engine] = [idle.engine, undefined];
  }

  /** Throws if the game just played may have been played by another version. */
  checkVersion(): void {
    at(`engine ${quoted(this.player.name)}`, () => checkUnchanged(this.watched));
  }

  async leave(winner: Colour | null, misbehaved: boolean): Promise<void> {
    const { definition } = this.player;
    try {
      if (!misbehaved) await this.engine?.endGame?.(winner);
    } catch {
      return this.vacate();
    }
    if (definition.protocol !== "builtin" && (misbehaved || definition.restart))
      await this.vacate();
    // A search that overran its deadline may still be going on.
    else if (misbehaved && this.surroundings.threaded) await this.vacate();
  }

  async vacate(): Promise<void> {
    const { engine } = this;
    this.engine = undefined;
    await engine?.close?.();
  }

  private async start(): Promise<RunningEngine> {
    const { resources, startOptions, threaded, stopRequested } = this.surroundings;
    if (stopRequested()) throw new RunError("the run has been stopped");
    const player = withOptions(this.player, this.changes);
    const { definition } = player;
    if (definition.protocol === "builtin") {
      this.engine = threaded
        ? new ThreadedEngine(player, resources)
        : startBuiltin(player, resources, stopRequested);
      return this.engine;
    }

    const { command, onPath, protocol } = definition;
    const files = hashedFiles(definition);
    checkUnchanged(files);
    const engine = adapterFor(definition, startOptions);
    this.engine = engine;
    await engine.handshake();
    await engine.prepare();
    checkUnchanged(files);
    this.watched = files.filter(
      ({ path }) => protocol === "module" || path !== (onPath ?? command) || isScript(path),
    );
    return engine;
  }
}
