import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { BoardView } from "../../board-view.js";
import { turnOf } from "./diagram.js";

interface MoveListProps {
  readonly view: BoardView | undefined;
  readonly onPick?: (ply: number) => void;
}

export function MoveList({ view, onPick }: MoveListProps): VNode | null {
  const { fens = [], moves = [] } = view ?? {};
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [moves.length]);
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
          aria-current={index + 1 === moves.length ? "step" : undefined}
          onClick={() => onPick?.(index + 1)}
        >
          {text}
        </button>,
      ])}
    </div>
  );
}
