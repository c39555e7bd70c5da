// Where one thread plays its games, one after another, with the engines seated at it.

import { Solver } from "../endgame/solver.js";
import type { EngineResources } from "../engines/builtin/resources.js";
import { EngineFault } from "../engines/fault.js";
import { anyPonders } from "../engines/kinds.js";
import type { Player } from "../engines/player.js";
import { deriveSeed } from "../openings/seeds.js";
import { byColour, COLOURS, opposite, type ByColour, type Colour } from "../rules/colour.js";
import { conversationLog } from "./conversation-log.js";
import { isForfeit } from "./ending.js";
import type { GameRecord } from "./record.js";
import { playGame, type Side } from "./referee.js";
import { identityWith, inSeat, openedGame, type ScheduledGame } from "./scheduled-game.js";
import { Seat } from "./seat.js";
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

/** A game whose engine is killed from outside is played again. So many kills are the engine's own doing. */
const KILLS = 3;

export class GameRunner {
  /** By their numbers, the least recently used first. */
  private readonly seats = new Map<number, Seat>();
  private readonly solver: Solver | undefined;
  private claimSolver: Solver | undefined;

  constructor(
    private readonly setup: GameRunnerSetup,
    private readonly number: number,
    private readonly stopRequested: () => boolean,
  ) {
    const pieces = setup.settings.adjudication.tablebase;
    this.solver =
      pieces === undefined ? undefined : new Solver({ ...setup.resources.tablebase, pieces });
  }

  /** `undefined` if the game was stopped. Trouble that is not an engine's play throws. */
  async play(scheduled: ScheduledGame): Promise<GameRecord | undefined> {
    const seats = byColour((colour) => this.seat(scheduled.seats[colour]));
    for (const [number, idle] of [...this.seats].slice(0, -MOST_ENGINES)) {
      this.seats.delete(number);
      for (const colour of COLOURS) seats[colour].inherit(idle);
      await idle.vacate();
    }

    for (let attempt = 1; ; attempt++) {
      try {
        return await this.playOnce(scheduled, seats, attempt === KILLS);
      } catch (error) {
        await Promise.all(COLOURS.map((colour) => seats[colour].vacate()));
        if (this.stopRequested()) return undefined;
        if (!(error instanceof EngineFault)) throw error;
      }
    }
  }

  /** Ends every engine, which also fails any wait for one. */
  async clear(): Promise<void> {
    await Promise.all([...this.seats.values()].map((seat) => seat.vacate()));
  }

  private seat(number: number): Seat {
    const seat = this.seats.get(number) ?? this.newSeat(inSeat(this.setup.players, number));
    this.seats.delete(number);
    this.seats.set(number, seat);
    return seat;
  }

  private newSeat(player: Player): Seat {
    const { resources, players, settings, log: file } = this.setup;
    const log =
      file === undefined ? undefined : conversationLog(file, `${player.name}#${this.number + 1}`);
    return new Seat(player, {
      resources,
      startOptions: { variant: settings.variant, startupMs: settings.startupMs, log },
      threaded: anyPonders(players),
      stopRequested: this.stopRequested,
    });
  }

  private async playOnce(
    scheduled: ScheduledGame,
    seats: ByColour<Seat>,
    blamesKills: boolean,
  ): Promise<GameRecord | undefined> {
    const { settings } = this.setup;
    const { seed, options } = scheduled;
    const game = openedGame(settings, scheduled);
    const sideOf = async (colour: Colour): Promise<Side> => {
      const { player } = seats[colour];
      const limit = player.definition.limit ?? settings.limit;
      const setup = { game, colour, limit, seed: deriveSeed(seed, COLOURS.indexOf(colour)) };
      const changes = options?.[colour];
      const engine = await seats[colour].enter(setup, changes);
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
    const record = await playGame({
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
    for (const colour of COLOURS) {
      seats[colour].checkVersion();
      await seats[colour].leave(winner, isForfeit(reason) && winner !== colour);
    }
    return record;
  }
}
