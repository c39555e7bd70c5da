// Keeps a game on the course of a stored one. Each engine searches as usual, but the referee then
// plays the stored move and charges the stored time. So every later request has the position and
// the clock that it had at first, even if an engine has chosen another move in between.

import type { GameRecord } from "../../game/record.js";
import type { Script, Turn } from "../../game/referee.js";
import { unpackSearches, type Search } from "../../game/searches.js";
import { makeMoveText, parseMoveText, splitMoves } from "../../notation/move-text.js";
import type { ByColour } from "../../rules/colour.js";
import type { Game } from "../../rules/game.js";
import { sameMove } from "../../rules/move.js";
import type { StoredGame } from "../../store/games.js";

export interface MoveDifference {
  /** Counted from 1, and including the opening. */
  readonly ply: number;
  readonly move: string;
}

export class StoredScript implements Script {
  isOver = false;
  /** The first legal move that the stored game does not have. */
  firstOtherMove: MoveDifference | undefined;
  private readonly moves: string[];
  private readonly searches: Search[];

  /** An engine that keeps its own board cannot go on after its move has been replaced. */
  constructor(
    private readonly stored: StoredGame,
    private readonly keepsBoard: ByColour<boolean>,
  ) {
    this.moves = splitMoves(stored.moves);
    this.searches = unpackSearches(stored.searches ?? new Uint8Array());
  }

  revise({ position, moves: { length: plies } }: Game, turn: Turn): Turn {
    const chosen = turn.choice && position.find(turn.choice.move);
    if (chosen === undefined) return turn;
    const text = this.moves[plies];
    const move = text === undefined ? undefined : parseMoveText(position, text);
    if (move === undefined || !sameMove(move, chosen)) {
      this.firstOtherMove ??= { ply: plies + 1, move: makeMoveText(position, chosen) };
      this.isOver = move === undefined || this.keepsBoard[position.turn];
    }
    const search = this.searches[plies - this.stored.openingPlies];
    if (move === undefined || search === undefined || this.isOver) return turn;
    const { timeMs, ...info } = search;
    return { choice: { ...info, move }, timeMs };
  }

  /** Returns the first other move, unless it came too late and so was never played. */
  otherMoveIn(record: GameRecord | undefined): MoveDifference | undefined {
    const other = this.firstOtherMove;
    return other !== undefined && other.ply <= (record?.plies ?? Infinity) ? other : undefined;
  }
}
