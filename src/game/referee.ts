// Plays one game between two engines. The referee keeps the board and clocks, and gives the result.

import type { Solver } from "../endgame/solver.js";
import type { Choice } from "../engines/engine.js";
import { EngineFault } from "../engines/fault.js";
import type { Limit } from "../engines/limit.js";
import type { RunningEngine } from "../engines/running-engine.js";
import { makeFen, makeSetUp } from "../notation/fen.js";
import { makeLineText, makeMoveText } from "../notation/move-text.js";
import { byColour, opposite, type ByColour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import { adjudicatorFor, endingByTables, type Adjudicator } from "./adjudication.js";
import { Clock } from "./clock.js";
import { weighDrawClaim } from "./draw-claim.js";
import type { Ending, Reason } from "./ending.js";
import type { GameObserver } from "./live-game.js";
import { gameFingerprint, type GameRecord } from "./record.js";
import { packSearches, type Search } from "./searches.js";
import type { Conditions } from "./settings.js";
import { Watchdog } from "./watchdog.js";

export interface Side {
  readonly engine: RunningEngine;
  readonly identity: string;
  readonly limit: Limit;
}

/** An engine's answer and the time that it took. `choice` is absent if no answer came in time. */
export interface Turn {
  readonly choice: Choice | undefined;
  readonly timeMs: number;
}

/** Steers a game that is played again. */
export interface Script {
  /** Returns the turn to judge in place of the engine's own. */
  revise(game: Game, turn: Turn): Turn;
  /** When this is true after a move, the game is abandoned without a result. */
  readonly isOver: boolean;
}

export interface GameToPlay {
  /** The game after its opening, which the engines already know. The referee adds moves to it. */
  readonly game: Game;
  readonly sides: ByColour<Side>;
  readonly conditions: Conditions;
  /** The solver for tablebase adjudication, if that is enabled. */
  readonly solver?: Solver;
  /** Returns a solver with all loaded tablebases, for checking a draw claim. */
  readonly claimSolver?: () => Solver;
  /** When this returns true, the game is abandoned without a result. */
  readonly stopRequested: () => boolean;
  /** If true, an engine that another process kills loses the game. Otherwise an error is thrown. */
  readonly blamesKills?: boolean;
  readonly observer?: GameObserver;
  readonly script?: Script;
}

class Referee {
  readonly moves: string[] = [];
  readonly searches: Search[] = [];
  culprit: RunningEngine | undefined;
  private readonly clocks: ByColour<Clock>;
  private readonly adjudicate: Adjudicator;
  private readonly watchdog = new Watchdog();

  constructor(private readonly setup: GameToPlay) {
    this.clocks = byColour((colour) => new Clock(setup.sides[colour].limit));
    this.adjudicate = adjudicatorFor(setup.conditions.adjudication);
  }

  async playOut(): Promise<Ending | undefined> {
    const { game, sides, conditions, stopRequested, observer, script } = this.setup;
    let ending: Ending | undefined = game.outcome() ?? undefined;
    try {
      while (ending === undefined) {
        const { turn } = game.position;
        const { engine } = sides[turn];
        if (engine.prepareMove !== undefined) await engine.prepareMove(game);
        observer?.beforeMove(game, sides, this.clocks);
        const clock = this.clocks[turn];
        const timeoutMs =
          clock.allowedMs < Infinity
            ? clock.allowedMs + conditions.timeMarginMs
            : conditions.hangMs;
        const limit = clock.moveLimit;
        const start = performance.now();
        const answer = engine.think(game, limit);
        const choice =
          answer instanceof Promise
            ? await this.watchdog.within(answer, start + timeoutMs)
            : answer;
        const timeMs = performance.now() - start;
        // The search may have been interrupted, so its answer must not be judged.
        if (stopRequested()) return undefined;
        ending = this.judge(script?.revise(game, { choice, timeMs }) ?? { choice, timeMs });
        if (script?.isOver === true) return ending;
        if (ending === undefined) engine.ponder?.(game, clock.moveLimit);
      }
      return ending;
    } catch (error) {
      return stopRequested() ? undefined : this.judgeFault(error);
    } finally {
      this.watchdog.dismiss();
    }
  }

  private forfeit(reason: Reason, what: string): Ending {
    const { position } = this.setup.game;
    this.culprit = this.setup.sides[position.turn].engine;
    return {
      winner: opposite(position.turn),
      reason,
      detail: `${what}; position ${makeFen(position)}`,
    };
  }

  private judgeFault(error: unknown): Ending {
    if (!(error instanceof EngineFault)) throw error;
    const { kind, message } = error;
    if (kind === "move-limit") return { winner: null, reason: kind, detail: message };
    if (kind === "claimed-draw") return this.judgeClaim(message);
    if (kind === "resigned")
      return { winner: opposite(this.setup.game.position.turn), reason: kind };
    if (kind === "killed" && this.setup.blamesKills !== true) throw error;
    return this.forfeit(kind === "killed" ? "crash" : kind, message);
  }

  private judgeClaim(claim: string): Ending {
    const { game, conditions, claimSolver } = this.setup;
    const { drawClaims, draw } = conditions.adjudication;
    if (drawClaims !== true) return this.forfeit("gave-up", claim);
    const opponents = this.searches.filter((_, ply) => (this.searches.length - ply) % 2 === 1);
    const { stands, detail } = weighDrawClaim(game, {
      tables: claimSolver?.(),
      opponentScores: opponents.flatMap(({ score }) => score ?? []),
      levelScore: draw?.score,
    });
    if (stands) return { winner: null, reason: "claimed-draw", detail };
    return this.forfeit("unfounded-claim", detail);
  }

  private judge({ choice, timeMs }: Turn): Ending | undefined {
    const { game, conditions } = this.setup;
    const { position } = game;
    const mover = position.turn;

    const overrunMs = timeMs - this.clocks[mover].allowedMs;
    if (overrunMs > conditions.timeMarginMs)
      return this.forfeit("time-forfeit", `${Math.ceil(overrunMs)} ms over`);
    if (choice === undefined)
      return this.forfeit(
        "hang",
        `no move within the hang timeout of ${conditions.hangMs / 1000} s`,
      );
    const { move, score, depth, nodes } = choice;
    const legal = position.find(move);
    if (legal === undefined) return this.forfeit("illegal-move", `${move.from} to ${move.to}`);

    this.clocks[mover].press(timeMs);
    this.moves.push(makeMoveText(position, legal));
    const search = { score, depth, nodes, timeMs };
    this.searches.push(search);
    this.setup.observer?.moved(position, legal, search);
    const forced = position.legalMoves().length === 1;
    game.play(legal);
    const { solver } = this.setup;
    return (
      game.outcome() ??
      (solver && endingByTables(solver, game)) ??
      this.adjudicate({ ply: this.moves.length, mover, score, forced })
    );
  }
}

/** Plays a game. Returns `undefined` if it was stopped before its end. */
export async function playGame(setup: GameToPlay): Promise<GameRecord | undefined> {
  const { game, sides } = setup;
  const opening = makeLineText(game.start, game.moves);
  const afterOpening = game.position;
  const referee = new Referee(setup);
  const ending = await referee.playOut();
  if (ending === undefined) return undefined;

  const evidence = await referee.culprit?.evidence?.();
  const identities = byColour((colour) => sides[colour].identity);
  return {
    fen: makeSetUp(game.start),
    moves: [...opening, ...referee.moves].join(" "),
    plies: game.moves.length,
    openingPlies: opening.length,
    ending: evidence ? { ...ending, detail: `${ending.detail}; ${evidence}` } : ending,
    searches: packSearches(referee.searches),
    fingerprint: gameFingerprint(identities, afterOpening, referee.moves),
    date: new Date().toISOString(),
  };
}
