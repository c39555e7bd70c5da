import { useMemo } from "preact/hooks";
import type { Game } from "../../../rules/game.js";
import { InputError } from "../../../system/errors.js";
import { boardView, gameOf, type BoardView, type GameSpec } from "../../board-view.js";

export type Replayed =
  | { readonly game: Game; readonly view: BoardView; readonly error?: undefined }
  | { readonly game?: undefined; readonly view?: undefined; readonly error: string };

/** Replays a game from a link or from storage, which may have a bad FEN or an illegal move. */
export function useBoard(spec: GameSpec): Replayed {
  return useMemo(() => {
    try {
      const game = gameOf(spec);
      return { game, view: boardView(game) };
    } catch (error) {
      if (error instanceof InputError) return { error: error.message };
      throw error;
    }
  }, [JSON.stringify(spec)]);
}
