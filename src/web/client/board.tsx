// A board on which a person moves: by clicking, by dragging, with the arrow keys, or by typing.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { columnOf, rowOf, squareAt, type Square } from "../../rules/squares.js";
import type { BoardView, MoveView } from "../board-view.js";
import {
  cornerOf,
  describeSquare,
  Diagram,
  SQUARES,
  Trail,
  type LastMove,
  type Point,
} from "./diagram.js";

interface BoardProps {
  readonly view: BoardView;
  readonly flipped: boolean;
  /** Absent while it is not the person's turn. */
  readonly onMove: ((text: string) => void) | undefined;
  readonly hint?: Square | MoveView;
}

export function lastMoveOf(
  { fens, moves }: Pick<BoardView, "fens" | "moves">,
  ply: number,
  animated: boolean,
): LastMove | undefined {
  const [move, before] = [moves[ply - 1], fens[ply - 1]];
  return move === undefined || before === undefined ? undefined : { move, before, animated };
}

/** `path` is the piece that is picked up and the squares on which it has landed so far. */
function follows(move: MoveView, path: readonly Square[]): boolean {
  return path.every((square, index) => [move.from, ...move.route][index] === square);
}

/** The dark square that an arrow key leads to. Up and down zigzag. */
function neighbour(square: Square, key: string): Square | undefined {
  const [row, column] = [rowOf(square), columnOf(square)];
  const sideways = column % 2 === 0 ? 1 : -1;
  const steps: Record<string, Point> = {
    ArrowLeft: [-2, 0],
    ArrowRight: [2, 0],
    ArrowUp: [sideways, -1],
    ArrowDown: [sideways, 1],
  };
  const step = steps[key];
  return step && (squareAt(row + step[1], column + step[0]) ?? square);
}

export function Board({ view, flipped, onMove, hint }: BoardProps): VNode {
  const fen = view.fens.at(-1) ?? "";
  const legal = onMove === undefined ? [] : view.legal;
  const [path, setPath] = useState<readonly Square[]>([]);
  const [rivals, setRivals] = useState<readonly MoveView[]>([]);
  const [preview, setPreview] = useState<MoveView | undefined>(undefined);
  const [dragged, setDragged] = useState<Point | undefined>(undefined);
  const [focused, setFocused] = useState(33);
  const [typed, setTyped] = useState("");
  const dropped = useRef("");
  const squares = useRef<SVGGElement>(null);

  const reset = (start: readonly Square[] = []): void => {
    setPath(start);
    setRivals([]);
    setPreview(undefined);
  };
  useEffect(reset, [fen]);
  const open = path.length === 0 ? [] : legal.filter((move) => follows(move, path));
  const play = (text: string): void => {
    reset();
    onMove?.(text);
  };

  /** A move is chosen by its last square or, where that leaves a doubt, jump by jump or from a list. */
  function choose(square: Square): void {
    const ending = open.filter(({ to }) => to === square);
    const passing = open.filter((move) => follows(move, [...path, square]));
    const [only] = ending.length > 0 ? ending : passing;
    if (only !== undefined && (ending.length > 0 ? ending : passing).length === 1) play(only.text);
    else if (ending.length > 1) setRivals(ending);
    else if (passing.length > 0) setPath([...path, square]);
    else reset(legal.some(({ from }) => from === square) ? [square] : []);
  }

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const {
      left = 0,
      top = 0,
      width = 1,
    } = squares.current?.ownerSVGElement?.getBoundingClientRect() ?? {};
    return [(10 * (clientX - left)) / width, (10 * (clientY - top)) / width];
  }

  function squareUnder(event: PointerEvent): Square {
    const [x, y] = pointOf(event);
    const seen = squareAt(Math.floor(y), Math.floor(x)) ?? 0;
    return flipped ? 51 - seen : seen;
  }

  function drop(event: PointerEvent): void {
    setDragged(undefined);
    if (dragged === undefined || squareUnder(event) === path[0]) return;
    dropped.current = fen;
    choose(squareUnder(event));
  }

  function press(event: KeyboardEvent): void {
    const seen = neighbour(flipped ? 51 - focused : focused, event.key);
    if (seen !== undefined)
      squares.current
        ?.querySelector<SVGElement>(`[data-square="${flipped ? 51 - seen : seen}"]`)
        ?.focus();
    else if (event.key === "Enter" || event.key === " ") choose(focused);
    else if (event.key === "Escape") reset();
    else return;
    event.preventDefault();
  }

  const mark = (square: Square, kind: string): VNode => {
    const [x, y] = cornerOf(square, flipped);
    return kind === "target" ? (
      <circle class="mark target" data-target={square} cx={x + 0.5} cy={y + 0.5} r="0.16" />
    ) : (
      <rect class={`mark ${kind}`} x={x} y={y} width="1" height="1" />
    );
  };
  const capturers = new Set(
    legal.filter(({ captures }) => captures.length > 0).map(({ from }) => from),
  );
  const targets = new Set(open.flatMap(({ to, route }) => [to, route[path.length - 1] ?? to]));
  const marks = [
    ...[...capturers].map((square) => mark(square, "must")),
    ...(typeof hint === "number" ? [mark(hint, "hinted")] : []),
    ...path.map((square) => mark(square, "chosen")),
    ...[...targets].map((square) => mark(square, "target")),
  ];
  const shown = preview ?? (typeof hint === "object" ? hint : undefined);
  const last = lastMoveOf(view, view.moves.length, dropped.current !== view.fens.at(-2));

  return (
    <div class="board-area">
      <Diagram
        fen={fen}
        flipped={flipped}
        last={last}
        marks={marks}
        lifted={dragged && path[0] !== undefined ? { square: path[0], at: dragged } : undefined}
      >
        {shown !== undefined && <Trail move={shown} flipped={flipped} kind="suggested" />}
        <g
          ref={squares}
          class="squares"
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            choose(squareUnder(event));
          }}
          onPointerMove={(event) => {
            const [x, y] = pointOf(event);
            if (event.buttons === 1 && path.length === 1) setDragged([x - 0.5, y - 0.5]);
          }}
          onPointerUp={drop}
          onPointerCancel={() => setDragged(undefined)}
          onKeyDown={press}
        >
          {SQUARES.map((square) => {
            const [x, y] = cornerOf(square, flipped);
            return (
              <rect
                role="button"
                aria-label={describeSquare(fen, square)}
                data-square={square}
                tabindex={square === focused ? 0 : -1}
                onFocus={() => setFocused(square)}
                x={x + 0.03}
                y={y + 0.03}
                width="0.94"
                height="0.94"
              />
            );
          })}
        </g>
      </Diagram>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim() !== "") play(typed);
          setTyped("");
        }}
      >
        {rivals.length > 0 && <span>Which way?</span>}
        {rivals.map((move) => (
          <button
            type="button"
            onClick={() => play(move.text)}
            onFocus={() => setPreview(move)}
            onMouseEnter={() => setPreview(move)}
          >
            {move.text}
          </button>
        ))}
        <input
          aria-label="Type a move"
          placeholder="or type a move, such as 32-28"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          autocomplete="off"
        />
      </form>
    </div>
  );
}
