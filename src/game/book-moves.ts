// Plays the first moves of a game from an engine's own book.

import type { Choice, MoveLimit } from "../engines/engine.js";
import type { OwnBook } from "../engines/own-book/own-book.js";
import type { RunningEngine } from "../engines/running-engine.js";
import { drawBelow } from "../openings/seeds.js";
import type { Game } from "../rules/game.js";
import type { Move } from "../rules/move.js";

/** Mixed into the seed, so that book moves are independent of the game's other randomness. */
const BOOK_MOVE = 3;

export function bookMove(book: OwnBook, game: Game, seed: number): Move | undefined {
  return book.choose(game.position, (count) =>
    drawBelow(count, seed, BOOK_MOVE, game.moves.length),
  );
}

/**
 * A player for one game. At the first position that the book lacks, `takeOver` returns the engine,
 * which then plays to the end.
 */
export class BookThenEngine implements RunningEngine {
  private engine: RunningEngine | undefined;
  private move: Move | undefined;

  constructor(
    private readonly book: OwnBook,
    private readonly seed: number,
    private readonly takeOver: () => Promise<RunningEngine>,
  ) {}

  async prepareMove(game: Game): Promise<void> {
    if (this.engine !== undefined) return;
    this.move = bookMove(this.book, game, this.seed);
    if (this.move === undefined) this.engine = await this.takeOver();
  }

  think(game: Game, limit: MoveLimit): Choice | Promise<Choice> {
    if (this.engine !== undefined) return this.engine.think(game, limit);
    if (this.move === undefined) throw new Error("the move was not prepared");
    return { move: this.move };
  }

  ponder(game: Game, limit: MoveLimit): void {
    this.engine?.ponder?.(game, limit);
  }

  lastLine(): readonly Move[] {
    return this.engine?.lastLine?.() ?? [];
  }

  async evidence(): Promise<string> {
    return (await this.engine?.evidence?.()) ?? "";
  }
}
