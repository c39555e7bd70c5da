// A board on which a person moves: by clicking, by dragging, with the arrow keys, or by typing.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { columnOf, rowOf, squareAt, type Square } from "../../../rules/squares.js";
import type { BoardView, MoveView } from "../../board-view.js";
import { useStateOf } from "../api.js";
import { CaptureChoice } from "./capture-choice.js";
import {
  cornerOf,
  describeSquare,
  Diagram,
  piecesOf,
  SQUARES,
  turnOf,
  type Point,
} from "./diagram.js";
import { movesAlong, NOTHING_PICKED, pick, type Picking } from "./picking.js";

interface BoardProps {
  readonly view: BoardView;
  readonly flipped: boolean;
  /** Called with the user's move. Pass `undefined` while the user may not move. */
  readonly onMove: ((text: string) => void) | undefined;
  readonly hint?: Square | MoveView;
}

/** Returns the dark square that an arrow key moves to. Up and down follow a zigzag. */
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
  const [picking = NOTHING_PICKED, setPicking] = useStateOf<Picking>([fen, onMove === undefined]);
  const { path, rivals } = picking;
  const [preview, setPreview] = useStateOf<MoveView>(picking);
  const [dragged, setDragged] = useState<Point | undefined>(undefined);
  const [focused, setFocused] = useState(33);
  const [typed, setTyped] = useState("");
  const dropped = useRef("");
  const pressed = useRef<Square | undefined>(undefined);
  const squares = useRef<SVGGElement>(null);

  const reset = (): void => setPicking(undefined);
  const play = (text: string): void => {
    reset();
    onMove?.(text);
  };

  /** Handles a click. `square` is `undefined` for a light square. */
  function choose(square: Square | undefined): void {
    if (square === undefined || onMove === undefined) return reset();
    const next = pick(legal, picking, square, piecesOf(fen).get(square)?.colour === turnOf(fen));
    if (typeof next === "string") play(next);
    else setPicking(next);
  }

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const {
      left = 0,
      top = 0,
      width = 1,
    } = squares.current?.ownerSVGElement?.getBoundingClientRect() ?? {};
    return [(10 * (clientX - left)) / width, (10 * (clientY - top)) / width];
  }

  function squareUnder(event: PointerEvent): Square | undefined {
    const [x, y] = pointOf(event);
    const seen = squareAt(Math.floor(y), Math.floor(x));
    return flipped && seen !== undefined ? 51 - seen : seen;
  }

  function drop(event: PointerEvent): void {
    setDragged(undefined);
    const square = squareUnder(event);
    if (dragged === undefined || square === path[0]) return;
    dropped.current = fen;
    choose(square);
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
  const targets = new Set(
    movesAlong(legal, path).flatMap(({ to, landings }) => [
      to,
      ...(landings[path.length - 1] ?? []),
    ]),
  );
  const marks = [
    ...[...capturers].map((square) => mark(square, "must")),
    ...(typeof hint === "number" ? [mark(hint, "hinted")] : []),
    ...path.map((square) => mark(square, "chosen")),
    ...[...targets].map((square) => mark(square, "target")),
  ];
  const shown = preview ?? (typeof hint === "object" ? hint : undefined);
  const [move, before = ""] = [view.moves.at(-1), view.fens.at(-2)];
  const submit = (): void => {
    if (onMove === undefined || typed.trim() === "") return;
    play(typed);
    setTyped("");
  };

  return (
    <div class="board-area">
      <Diagram
        fen={fen}
        flipped={flipped}
        last={move && { move, before, animated: dropped.current !== before }}
        suggested={shown && [shown]}
        marks={marks}
        lifted={dragged && path[0] !== undefined ? { square: path[0], at: dragged } : undefined}
      >
        <g
          ref={squares}
          class="squares"
          onPointerDown={(event) => {
            // On a Mac, a click with Control is a right click.
            if (event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            pressed.current = squareUnder(event);
            choose(pressed.current);
          }}
          onPointerMove={(event) => {
            const [x, y] = pointOf(event);
            if (event.buttons === 1 && path.length === 1 && pressed.current === path[0])
              setDragged([x - 0.5, y - 0.5]);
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
      {rivals.length > 0 && (
        <CaptureChoice
          fen={fen}
          flipped={flipped}
          rivals={rivals}
          onPreview={setPreview}
          onPlay={play}
          onCancel={reset}
        />
      )}
      <form class="row" onSubmit={submit}>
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
