// What playing a game and solving a problem share.

import { useState } from "preact/hooks";
import type { Square } from "../../rules/squares.js";
import type { BoardView, MoveView } from "../board-view.js";

/** A first hint shows the piece, and a second the move. Both are forgotten when the board changes. */
export function useHint(
  view: BoardView | undefined,
  bestMove: () => Promise<string | undefined>,
): [Square | MoveView | undefined, () => Promise<void>] {
  const key = view?.fens.join();
  const [hint, setHint] = useState<{ key?: string; move?: MoveView; whole?: boolean }>({});
  const current = hint.key === key ? hint : {};
  async function next(): Promise<void> {
    if (current.move !== undefined) return setHint({ ...current, whole: true });
    const best = await bestMove();
    setHint({ key, move: view?.legal.find(({ text }) => text === best) });
  }
  return [current.whole === true ? current.move : current.move?.from, next];
}

export function hintText(hint: Square | MoveView | undefined): string | undefined {
  if (hint === undefined) return undefined;
  return typeof hint === "number" ? `Look at the piece on ${hint}.` : `Try ${hint.text}.`;
}

/** Long enough to watch a move being played. */
export function afterShowing(move: MoveView | undefined): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 150 + 260 * (move?.route.length ?? 0)));
}
