import type { Square } from "../../../rules/squares.js";
import type { BoardView, MoveView } from "../../board-view.js";
import { useStateOf } from "../api.js";

/** The first hint shows the piece, and the second shows the move. A new `key` resets the hints. */
export function useHint(
  key: unknown,
  view: BoardView | undefined,
  bestMove: () => Promise<string | undefined>,
): [Square | MoveView | undefined, () => Promise<void>] {
  const [hint, setHint] = useStateOf<{ move: MoveView; whole: boolean }>(key);
  async function next(): Promise<void> {
    if (hint !== undefined) return setHint({ ...hint, whole: true });
    const best = await bestMove();
    const move = view?.legal.find(({ text }) => text === best);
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
