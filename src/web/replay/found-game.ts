import { makeFen, parseFen, withoutCounters } from "../../notation/fen.js";
import type { GameView } from "./game-view.js";

export interface FoundGameView extends GameView {
  /** The ply at which the game first reaches the position that the user searched for. */
  readonly foundPly?: number;
}

/** Finds a position in a game. The FEN may be in any spelling, such as with ranges or as a PDN tag. */
export function foundAt(game: GameView, fen: string | undefined): FoundGameView {
  if (fen === undefined) return game;
  const sought = makeFen(parseFen(fen));
  const foundPly = game.fens.findIndex((own) => withoutCounters(own) === sought);
  return foundPly < 0 ? game : { ...game, foundPly };
}
