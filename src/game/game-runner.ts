import { Solver } from "../endgame/solver.js";
import type { EngineResources } from "../engines/builtin/resources.js";
import type { Log } from "../engines/external/program.js";
import { EngineFault } from "../engines/fault.js";
import { anyPonders } from "../engines/kinds.js";
import { isBuiltin, type Player } from "../engines/player.js";
import type { SeenHashes } from "../engines/running-engine.js";
import { resultOf } from "../notation/pdn-tags.js";
import { deriveSeed } from "../openings/seeds.js";
import { byColour, COLOURS, opposite, type ByColour, type Colour } from "../rules/colour.js";
import { messageOf } from "../system/errors.js";
import { conversationLog } from "./conversation-log.js";
import { isForfeit, REASONS } from "./ending.js";
import { EngineSlot } from "./engine-slot.js";
import { makeGameId } from "./game-id.js";
import { GameObserver, type LiveGameSlot } from "./live-game.js";
import type { GameRecord } from "./record.js";
import { playGame, type Script, type Side } from "./referee.js";
import { identityWith, inSeat, openedGame, type ScheduledGame } from "./scheduled-game.js";
import { screenLimit } from "./screen-limit.js";
import type { GameSettings } from "./settings.js";

export interface GameRunnerSetup {
  readonly resources: EngineResources;
  readonly players: readonly Player[];
  readonly settings: GameSettings;
  readonly log?: string;
  /** The run's number, for the marks in the log. A worker does not know it. */
  readonly run?: number;
  /** On a worker, the factor by which the times in all limits have been scaled. */
  readonly timeFactor?: number;
  /** For a game that is played again: its script, and a log for each seat in place of the file. */
  readonly script?: Script;
  readonly logs?: readonly Log[];
}

/** The maximum number of engines that a thread keeps between games. Each holds a hash table. */
export const MAX_ENGINES = 8;

/** A game restarts if another process kills an engine. On the last attempt, that engine loses. */
const MAX_ATTEMPTS = 3;

export class GameRunner {
  /** The engines by their index in the run, with the least recently used first. */
  private readonly slots = new Map<number, EngineSlot>();
  private readonly solver: Solver | undefined;
  private claimSolver: Solver | undefined;
  private observer: GameObserver | undefined;

  constructor(
    private readonly setup: GameRunnerSetup,
    private readonly number: number,
    private readonly stopRequested: () => boolean,
  ) {
    const pieces = setup.settings.adjudication.tablebase;
    this.solver =
      pieces === undefined ? undefined : new Solver({ ...setup.resources.tablebase, pieces });
  }

  /** Plays a game, or returns `undefined` if stopped. Throws any error that no engine caused. */
  async play(scheduled: ScheduledGame, liveSlot?: LiveGameSlot): Promise<GameRecord | undefined> {
    const slots = byColour((colour) => this.slot(scheduled.seats[colour]));
    for (const [number, idle] of [...this.slots].slice(0, -MAX_ENGINES)) {
      this.slots.delete(number);
      for (const colour of COLOURS) slots[colour].reuseEngineOf(idle);
      await idle.closeEngine();
    }

    for (let attempt = 1; ; attempt++) {
      this.mark(
        scheduled,
        `starts: ${slots.white.player.name} has White, and ${slots.black.player.name} has Black`,
      );
      this.observer = new GameObserver(scheduled, liveSlot, this.observer);
      try {
        return await this.playOnce(scheduled, slots, attempt === MAX_ATTEMPTS);
      } catch (error) {
        if (!this.stopRequested()) this.mark(scheduled, `is abandoned: ${messageOf(error)}`);
        await Promise.all(COLOURS.map((colour) => slots[colour].closeEngine()));
        if (this.stopRequested()) return undefined;
        if (!(error instanceof EngineFault)) throw error;
      }
    }
  }

  /** Closes every engine. Any pending request to an engine then fails. */
  async clear(): Promise<void> {
    await Promise.all([...this.slots.values()].map((slot) => slot.closeEngine()));
  }

  private slot(number: number): EngineSlot {
    const slot = this.slots.get(number) ?? this.newSlot(number);
    this.slots.delete(number);
    this.slots.set(number, slot);
    return slot;
  }

  private logOf(seat: number): Log | undefined {
    const { players, log: file } = this.setup;
    const { name, definition } = inSeat(players, seat);
    if (file === undefined || isBuiltin(definition)) return undefined;
    return conversationLog(file, `${name}#${this.number + 1}`);
  }

  /** Marks an event under each engine's label, so that one engine's lines can be read alone. */
  private mark({ pairing, number, seats, quick }: ScheduledGame, event: string): void {
    const { run, log } = this.setup;
    if (log === undefined) return;
    const place = `${number} of ${quick ? "the screen of " : ""}pairing ${pairing}`;
    const game = run === undefined || quick ? place : makeGameId({ run, pairing, number });
    for (const colour of COLOURS) this.logOf(seats[colour])?.("=", `game ${game} ${event}`);
  }

  private newSlot(seat: number): EngineSlot {
    const { resources, players, settings } = this.setup;
    const log = this.setup.logs?.[seat] ?? this.logOf(seat);
    return new EngineSlot(inSeat(players, seat), {
      resources,
      startOptions: { variant: settings.variant, startupMs: settings.startupMs, log },
      threaded: anyPonders(players),
      hangMs: settings.interruptsHangs === true ? settings.hangMs : undefined,
      stopRequested: this.stopRequested,
    });
  }

  private async playOnce(
    scheduled: ScheduledGame,
    slots: ByColour<EngineSlot>,
    blamesKills: boolean,
  ): Promise<GameRecord | undefined> {
    const { settings, timeFactor } = this.setup;
    const { seed, options, quick } = scheduled;
    const game = openedGame(settings, scheduled);
    const limits = byColour((colour) => slots[colour].player.definition.limit ?? settings.limit);
    const sideOf = async (colour: Colour): Promise<Side> => {
      const { player } = slots[colour];
      const limit = quick
        ? screenLimit(limits[colour], limits[opposite(colour)], timeFactor)
        : limits[colour];
      const setup = { game, colour, limit, seed: deriveSeed(seed, COLOURS.indexOf(colour)) };
      const changes = options?.[colour];
      const engine = await slots[colour].newGame(setup, changes);
      return { engine, identity: identityWith(player, changes), limit };
    };

    // A DXP engine that moves first thinks as soon as it accepts a game, so it is prepared last.
    const { turn } = game.position;
    const [waiting, moving] = [await sideOf(opposite(turn)), await sideOf(turn)];
    const sides = byColour((colour) => (colour === turn ? moving : waiting));
    const record = await playGame({
      observer: this.observer,
      script: this.setup.script,
      game,
      sides,
      conditions: settings,
      solver: this.solver,
      claimSolver: () => (this.claimSolver ??= new Solver(this.setup.resources.tablebase)),
      stopRequested: this.stopRequested,
      blamesKills,
    });
    if (record === undefined) return undefined;

    const { winner, reason, detail } = record.ending;
    const culprit =
      winner !== null && isForfeit(reason)
        ? `, ${slots[opposite(winner)].player.name} forfeits`
        : "";
    const cause = `${REASONS[reason].words}${detail === undefined ? "" : `: ${detail}`}`;
    this.mark(scheduled, `ends ${resultOf(winner)}${culprit} by ${cause}`);
    const seen: SeenHashes = new Map();
    for (const colour of COLOURS) slots[colour].checkVersion(seen);
    for (const colour of COLOURS)
      await slots[colour].endGame(winner, isForfeit(reason) && winner !== colour);
    return record;
  }
}
