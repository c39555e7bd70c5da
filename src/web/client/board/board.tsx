// A board on which a person moves: by clicking, by dragging, with the arrow keys, or by typing.

import type { ComponentChildren, VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Square } from "../../../rules/squares.js";
import type { BoardView, MoveView } from "../../board-view.js";
import { useStateOf } from "../api.js";
import { CaptureChoice } from "./capture-choice.js";
import { cornerOf, Diagram, piecesOf, turnOf, type Arrow, type Lifted } from "./diagram.js";
import { movesAlong, NOTHING_PICKED, pick, type Picking } from "./picking.js";
import { Squares } from "./squares.js";

interface BoardProps {
  readonly view: BoardView;
  readonly flipped: boolean;
  /** Called with the user's move. Pass `undefined` while the user may not move. */
  readonly onMove: ((text: string) => void) | undefined;
  readonly hint?: Square | MoveView;
  readonly arrows?: readonly Arrow[];
  /** Shapes to draw over the pieces. */
  readonly children?: ComponentChildren;
}

const pickedUp = (square: Square): Picking => ({ path: [square], rivals: [] });

export function Board({ view, flipped, onMove, hint, arrows, children }: BoardProps): VNode {
  const fen = view.fens.at(-1) ?? "";
  const legal = onMove === undefined ? [] : view.legal;
  const [picking = NOTHING_PICKED, setPicking] = useStateOf<Picking>([fen, onMove === undefined]);
  const { path, rivals } = picking;
  const [preview, setPreview] = useStateOf<MoveView>(picking);
  const [lifted, setLifted] = useState<Lifted | undefined>(undefined);
  const [typed, setTyped] = useState("");
  const [move, before = ""] = [view.moves.at(-1), view.fens.at(-2)];
  // A move is animated only if the board showed the position before it, and the user did not drag it.
  const animatedFrom = useRef("");
  const animated = useMemo(() => {
    const follows = animatedFrom.current === before;
    animatedFrom.current = fen;
    return follows;
  }, [fen]);
  const pieces = piecesOf(fen);
  const isOwn = (square: Square): boolean => pieces.get(square)?.colour === turnOf(fen);

  const reset = (): void => setPicking(undefined);
  const play = (text: string): void => {
    reset();
    onMove?.(text);
  };

  function choose(square: Square): void {
    if (onMove === undefined) return;
    const next = pick(legal, picking, square, isOwn(square));
    if (typeof next === "string") play(next);
    else setPicking(next);
  }

  /** A mouse may drag a piece that cannot move, to learn why. A finger on that piece scrolls the page. */
  const canDrag = (square: Square, byMouse: boolean): boolean =>
    byMouse ? legal.length > 0 && isOwn(square) : legal.some(({ from }) => from === square);

  function lift(next: Lifted | undefined): void {
    setLifted(next);
    if (next !== undefined && lifted === undefined) setPicking(pickedUp(next.square));
  }

  function drop(from: Square, to: Square | undefined): void {
    if (to === undefined || onMove === undefined) return reset();
    const next = to === from ? pickedUp(from) : pick(legal, pickedUp(from), to, isOwn(to));
    if (typeof next !== "string") return setPicking(next);
    animatedFrom.current = "";
    play(next);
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
        last={move && { move, before, animated }}
        suggested={shown && [shown]}
        marks={marks}
        arrows={arrows}
        lifted={lifted}
      >
        {children}
        <Squares
          fen={fen}
          flipped={flipped}
          canDrag={canDrag}
          onPress={choose}
          onLift={lift}
          onDrop={drop}
          onEscape={reset}
        />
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
