// Makes a served engine play from a book.

import type { Game } from "../../rules/game.js";
import type { Move } from "../../rules/move.js";
import { Position } from "../../rules/position.js";
import { sameFile } from "../../system/paths.js";
import { shippedEngineFile, type EngineFile } from "../definitions/engine-file.js";
import type { ServedEngine } from "./served.js";

export interface ServedBook {
  /** Returns the book's move, if it has one. `seed` is the one that the game began with. */
  readonly choose: (game: Game, seed: number) => Move | undefined;
  /**
   * Whether to use the book only in a game that the engine has played from its first move. A match
   * from given openings then does not use it.
   */
  readonly onlyFromStart: boolean;
}

/** The shipped `neural` is served with the shipped book, unless the user gives `ownBook`. */
export function isServedWithBook({ path }: EngineFile): boolean {
  return sameFile(path, shippedEngineFile("neural"));
}

/** Some programs send only the position, so the moves of the game cannot be counted. */
function isFirstMove({ position: { key, variant } }: Game): boolean {
  const start = Position.start(variant);
  return key === start.key || start.legalMoves().some((move) => start.play(move).key === key);
}

/** Wraps an engine so that it plays from the book. Analysis and pondering still search. */
export function withBook(engine: ServedEngine, book: ServedBook): ServedEngine {
  let seed = 0;
  let isInUse = !book.onlyFromStart;
  const choose = (game: Game): Move | undefined => {
    isInUse ||= isFirstMove(game);
    return isInUse ? book.choose(game, seed) : undefined;
  };
  return {
    newGame(setup) {
      seed = setup.seed;
      isInUse = !book.onlyFromStart;
      return engine.newGame(setup);
    },
    async think(game, limit) {
      const move = choose(game);
      return move === undefined ? engine.think(game, limit) : { move };
    },
    async analyse(game, limit, options) {
      const move = options.forced || options.pondering ? undefined : choose(game);
      return move === undefined ? engine.analyse(game, limit, options) : { line: [move] };
    },
    setOptions: (changes) => engine.setOptions(changes),
    stop: () => engine.stop(),
    close: () => engine.close(),
  };
}
