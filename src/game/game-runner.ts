// Plays one thread's games, one after another, and keeps its engines running between them.

import { Solver } from "../endgame/solver.js";
import type { EngineResources } from "../engines/builtin/resources.js";
import { EngineFault } from "../engines/fault.js";
import { anyPonders } from "../engines/kinds.js";
import type { Player } from "../engines/player.js";
import type { SeenHashes } from "../engines/running-engine.js";
import { deriveSeed } from "../openings/seeds.js";
import { byColour, COLOURS, opposite, type ByColour, type Colour } from "../rules/colour.js";
import { conversationLog } from "./conversation-log.js";
import { isForfeit } from "./ending.js";
import { EngineSlot } from "./engine-slot.js";
import { Commentator, type Stand } from "./live-game.js";
import type { GameRecord } from "./record.js";
import { playGame, type Side } from "./referee.js";
import { identityWith, inSeat, openedGame, type ScheduledGame } from "./scheduled-game.js";
import type { GameSettings } from "./settings.js";

export interface GameRunnerSetup {
  readonly resources: EngineResources;
  readonly players: readonly Player[];
  readonly settings: GameSettings;
  /** The file for the conversations with engines. */
  readonly log?: string;
}

/** Engines stay alive on a thread between games, but a large field cannot all hold hash tables at once. */
export const MOST_ENGINES = 8;

/** A game whose engine is killed from outside is played again. At the last attempt a kill is a crash. */
const MOST_ATTEMPTS = 3;

export class GameRunner {
  /** By seat, the least recently used first. */
  private readonly slots = new Map<number, EngineSlot>();
  private readonly solver: Solver | undefined;
  private claimSolver: Solver | undefined;
  private readonly commentator = new Commentator();

  constructor(
    private readonly setup: GameRunnerSetup,
    private readonly number: number,
    private readonly stopRequested: () => boolean,
  ) {
    const pieces = setup.settings.adjudication.tablebase;
    this.solver =
      pieces === undefined ? undefined : new Solver({ ...setup.resources.tablebase, pieces });
  }

  /** `undefined` if the game was stopped. An error that is no engine's fault throws. */
  async play(scheduled: ScheduledGame, stand?: Stand): Promise<GameRecord | undefined> {
    this.commentator.stand = stand;
    const slots = byColour((colour) => this.slot(scheduled.seats[colour]));
    for (const [number, idle] of [...this.slots].slice(0, -MOST_ENGINES)) {
      this.slots.delete(number);
      for (const colour of COLOURS) slots[colour].reuseEngineOf(idle);
      await idle.closeEngine();
    }

    for (let attempt = 1; ; attempt++) {
      try {
        return await this.playOnce(scheduled, slots, attempt === MOST_ATTEMPTS);
      } catch (error) {
        await Promise.all(COLOURS.map((colour) => slots[colour].closeEngine()));
        if (this.stopRequested()) return undefined;
        if (!(error instanceof EngineFault)) throw error;
      }
    }
  }

  /** Ends every engine, which also fails any wait for one. */
  async clear(): Promise<void> {
    await Promise.all([...this.slots.values()].map((slot) => slot.closeEngine()));
  }

  private slot(number: number): EngineSlot {
    const slot = this.slots.get(number) ?? this.newSlot(inSeat(this.setup.players, number));
    this.slots.delete(number);
    this.slots.set(number, slot);
    return slot;
  }

  private newSlot(player: Player): EngineSlot {
    const { resources, players, settings, log: file } = this.setup;
    const log =
      file === undefined ? undefined : conversationLog(file, `${player.name}#${this.number + 1}`);
    return new EngineSlot(player, {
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
    const { settings } = this.setup;
    const { seed, options } = scheduled;
    const game = openedGame(settings, scheduled);
    const sideOf = async (colour: Colour): Promise<Side> => {
      const { player } = slots[colour];
      const limit = player.definition.limit ?? settings.limit;
      const setup = { game, colour, limit, seed: deriveSeed(seed, COLOURS.indexOf(colour)) };
      const changes = options?.[colour];
      const engine = await slots[colour].newGame(setup, changes);
      return {
        engine,
        identity: identityWith(player, changes),
        limit,
      };
    };

    // A DXP engine that moves first starts to think as soon as it has accepted, so it is asked last.
    const { turn } = game.position;
    const [waiting, moving] = [await sideOf(opposite(turn)), await sideOf(turn)];
    const sides = byColour((colour) => (colour === turn ? moving : waiting));
    this.commentator.begin(scheduled);
    const record = await playGame({
      commentator: this.commentator,
      game,
      sides,
      conditions: settings,
      solver: this.solver,
      claimSolver: () => (this.claimSolver ??= new Solver(this.setup.resources.tablebase)),
      stopRequested: this.stopRequested,
      blamesKills,
    });
    if (record === undefined) return undefined;

    const { winner, reason } = record.ending;
    const seen: SeenHashes = new Map();
    for (const colour of COLOURS) slots[colour].checkVersion(seen);
    for (const colour of COLOURS)
      await slots[colour].endGame(winner, isForfeit(reason) && winner !== colour);
    return record;
  }
}
