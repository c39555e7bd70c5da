import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { BoardView } from "../../board-view.js";
import { turnOf } from "./diagram.js";

interface MoveListProps {
  readonly view: BoardView | undefined;
  /** The ply that the board shows. By default it is the last. */
  readonly ply?: number;
  readonly onPick?: (ply: number) => void;
}

export function MoveList({ view, ply, onPick }: MoveListProps): VNode | null {
  const { fens = [], moves = [] } = view ?? {};
  const list = useRef<HTMLDivElement>(null);
  const current = ply ?? moves.length;
  useEffect(() => {
    const top = list.current?.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0;
    list.current?.scrollTo({ top: top - list.current.clientHeight / 2 });
  }, [current, moves.length]);
  if (moves.length === 0) return null;

  const skipped = turnOf(fens[0] ?? "W") === "white" ? 0 : 1;
  return (
    <div class="moves" ref={list}>
      {skipped === 1 && [<span class="number">1</span>, <span>…</span>]}
      {moves.flatMap(({ text }, index) => [
        (index + skipped) % 2 === 0 && <span class="number">{(index + skipped) / 2 + 1}</span>,
        <button
          tabIndex={-1}
          disabled={onPick === undefined}
          aria-current={index + 1 === current ? "step" : undefined}
          onClick={() => onPick?.(index + 1)}
        >
          {text}
        </button>,
      ])}
    </div>
  );
}
