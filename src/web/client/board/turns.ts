import { sameMove, type Move } from "../../../rules/move.js";
import type { Square } from "../../../rules/squares.js";
import type { BoardView, MoveView } from "../../board-view.js";
import { useStateOf } from "../api.js";

/** The first hint shows the piece, and the second shows the move. A new `key` resets the hints. */
export function useHint(
  key: unknown,
  view: BoardView | undefined,
  bestMove: (left: AbortSignal) => Promise<Move | undefined>,
): [Square | MoveView | undefined, (left: AbortSignal) => Promise<void>] {
  const [hint, setHint] = useStateOf<{ move: MoveView; whole: boolean }>(key);
  async function next(left: AbortSignal): Promise<void> {
    if (hint !== undefined) return setHint({ ...hint, whole: true });
    const best = await bestMove(left);
    const move = best && view?.legal.find((legal) => sameMove(legal, best));
    if (move === undefined) throw new Error("No hint was found for this position.");
    setHint({ move, whole: false });
  }
  return [hint?.whole === true ? hint.move : hint?.move.from, next];
}

export function hintText(hint: Square | MoveView | undefined): string | undefined {
  if (hint === undefined) return undefined;
  return typeof hint === "number" ? `Look at the piece on ${hint}.` : `Try ${hint.text}.`;
}

/** Waits long enough for the move's animation to finish. */
export function afterShowing(move: MoveView | undefined): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 150 + 260 * (move?.route.length ?? 0)));
}
