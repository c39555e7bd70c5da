// One game between two engines. The referee keeps the board and the clocks, and decides how it ends.

import type { Choice, Engine } from "../engines/engine.js";
import type { Limit } from "../engines/limit.js";
import { makeFen, makeSetUp } from "../notation/fen.js";
import { makeLineText, makeMoveText } from "../notation/move-text.js";
import { deriveSeed } from "../openings/seeds.js";
import { byColour, COLOURS, opposite, type ByColour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import { adjudicatorFor, type AdjudicationRules, type Adjudicator } from "./adjudication.js";
import { Clock } from "./clock.js";
import type { Ending } from "./ending.js";
import { gameFingerprint, type GameRecord } from "./record.js";
import { packSearches, type Search } from "./searches.js";

export interface Side {
  readonly engine: Engine;
  readonly identity: string;
  readonly limit: Limit;
}

export interface Conditions {
  readonly timeMarginMs: number;
  readonly adjudication: AdjudicationRules;
}

export interface Fixture {
  /** The game as it stands after its opening. The referee plays on in it. */
  readonly game: Game;
  readonly sides: ByColour<Side>;
  readonly seed: number;
  readonly conditions: Conditions;
  /** When this turns true the game is given up, and has no result. */
  readonly stopRequested: () => boolean;
}

class Referee {
  readonly moves: string[] = [];
  readonly searches: Search[] = [];
  private readonly clocks: ByColour<Clock>;
  private readonly adjudicate: Adjudicator;

  constructor(private readonly fixture: Fixture) {
    this.clocks = byColour((colour) => new Clock(fixture.sides[colour].limit));
    this.adjudicate = adjudicatorFor(fixture.conditions.adjudication);
  }

  async playOut(): Promise<Ending | undefined> {
    const { game, sides, seed, stopRequested } = this.fixture;
    for (const [index, colour] of COLOURS.entries()) {
      const { engine, limit } = sides[colour];
      await engine.newGame?.({ game, colour, limit, seed: deriveSeed(seed, index) });
    }

    let ending: Ending | undefined = game.outcome() ?? undefined;
    while (ending === undefined) {
      const { turn } = game.position;
      const limit = this.clocks[turn].moveLimit;
      const start = performance.now();
      const answer = sides[turn].engine.think(game, limit);
      const choice = answer instanceof Promise ? await answer : answer;
      const timeMs = performance.now() - start;
      // A search that was cut short says nothing about the engine.
      if (stopRequested()) return undefined;
      ending = this.judge(choice, timeMs);
    }
    return ending;
  }

  private judge({ move, score, depth, nodes }: Choice, timeMs: number): Ending | undefined {
    const { game, conditions } = this.fixture;
    const { position } = game;
    const mover = position.turn;

    const overrunMs = timeMs - this.clocks[mover].allowedMs;
    if (overrunMs > conditions.timeMarginMs) {
      const detail = `${Math.ceil(overrunMs)} ms over`;
      return { winner: opposite(mover), reason: "time-forfeit", detail };
    }
    const legal = position.find(move);
    if (legal === undefined) {
      const detail = `${move.from} to ${move.to} in ${makeFen(position)}`;
      return { winner: opposite(mover), reason: "illegal-move", detail };
    }

    this.clocks[mover].press(timeMs);
    this.moves.push(makeMoveText(position, legal));
    this.searches.push({ score, depth, nodes, timeMs });
    game.play(legal);
    return game.outcome() ?? this.adjudicate({ ply: this.moves.length, mover, score });
  }
}

/** `undefined` if the game was stopped before its end. */
export async function playGame(fixture: Fixture): Promise<GameRecord | undefined> {
  const { game, sides } = fixture;
  const opening = makeLineText(game.start, game.moves);
  const afterOpening = game.position;
  const referee = new Referee(fixture);
  const ending = await referee.playOut();
  if (ending === undefined) return undefined;

  const identities = byColour((colour) => sides[colour].identity);
  return {
    fen: makeSetUp(game.start),
    moves: [...opening, ...referee.moves].join(" "),
    plies: game.moves.length,
    openingPlies: opening.length,
    ending,
    searches: packSearches(referee.searches),
    fingerprint: gameFingerprint(identities, afterOpening, referee.moves),
    date: new Date().toISOString(),
  };
}
