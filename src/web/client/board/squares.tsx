// The layer of a board that takes input from the mouse, a finger and the keyboard.
//
// A finger on a piece that can move drags it. Anywhere else it may start a scroll, so a square
// reacts only to `click`, which browsers do not send after a scroll.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { columnOf, rowOf, squareAt, type Square } from "../../../rules/squares.js";
import { cornerOf, describeSquare, SQUARES, type Lifted, type Point } from "./diagram.js";

/** A press that moves less than this is a click, and not a drag. */
const MIN_DRAG_PX = 6;

interface SquaresProps {
  readonly fen: string;
  readonly flipped: boolean;
  /** Whether the piece on a square can be dragged. */
  readonly canDrag: (square: Square, byMouse: boolean) => boolean;
  /** Called for a click, a tap, Enter or Space. */
  readonly onPress: (square: Square) => void;
  /** Called as a dragged piece moves, and with `undefined` when the drag ends. */
  readonly onLift: (lifted: Lifted | undefined) => void;
  /** `to` is `undefined` for a light square, or a place outside the board. */
  readonly onDrop: (from: Square, to: Square | undefined) => void;
  readonly onEscape?: () => void;
}

/** A press on a piece that can be dragged. */
interface Grip {
  readonly square: Square;
  readonly start: PointerEvent;
  state: "pressed" | "dragging" | "ended";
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

/**
 * Stops a finger on a draggable piece from scrolling the page. CSS cannot do this, because
 * `touch-action` does not apply to the shapes inside an SVG.
 */
function preventScrolling(event: TouchEvent): void {
  const onPiece = event.target instanceof Element && event.target.matches(".draggable");
  if (onPiece && event.touches.length === 1) event.preventDefault();
}

export function Squares(props: SquaresProps): VNode {
  const { fen, flipped, canDrag, onPress, onLift, onDrop, onEscape } = props;
  const [focused, setFocused] = useState(33);
  // After a click on the board, the arrow keys still belong to the page, where they step through moves.
  const [byKeyboard, setByKeyboard] = useState(false);
  const layer = useRef<SVGGElement>(null);
  const grip = useRef<Grip | undefined>(undefined);
  const turned = (square: Square): Square => (flipped ? 51 - square : square);

  useLayoutEffect(() => {
    const board = layer.current?.ownerSVGElement;
    board?.addEventListener("touchstart", preventScrolling, { passive: false });
    return () => board?.removeEventListener("touchstart", preventScrolling);
  }, []);
  // A drag must not go on in another position.
  useLayoutEffect(endGrip, [fen, flipped]);

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const board = layer.current?.ownerSVGElement?.getBoundingClientRect();
    const { left = 0, top = 0, width = 1 } = board ?? {};
    return [(10 * (clientX - left)) / width, (10 * (clientY - top)) / width];
  }

  function gripOf({ pointerId }: PointerEvent): Grip | undefined {
    const held = grip.current;
    return held?.start.pointerId === pointerId && held.state !== "ended" ? held : undefined;
  }

  function endGrip(): void {
    if (grip.current?.state === "dragging") onLift(undefined);
    if (grip.current !== undefined) grip.current.state = "ended";
  }

  function grab(start: PointerEvent, square: Square): void {
    endGrip();
    // A second finger or button only cancels the drag. On a Mac, a click with Control is a right click.
    if (start.button !== 0 || start.ctrlKey || !start.isPrimary) return;
    setByKeyboard(false);
    const draggable = canDrag(square, start.pointerType === "mouse");
    grip.current = draggable ? { square, start, state: "pressed" } : undefined;
    if (draggable) layer.current?.setPointerCapture(start.pointerId);
  }

  function drag(event: PointerEvent): void {
    const held = gripOf(event);
    if (held === undefined) return;
    const { clientX, clientY } = held.start;
    if (Math.hypot(event.clientX - clientX, event.clientY - clientY) >= MIN_DRAG_PX)
      held.state = "dragging";
    const [x, y] = pointOf(event);
    if (held.state === "dragging") onLift({ square: held.square, at: [x - 0.5, y - 0.5] });
  }

  function release(event: PointerEvent): void {
    const held = gripOf(event);
    if (held === undefined) return;
    const [x, y] = pointOf(event);
    const seen = squareAt(Math.floor(y), Math.floor(x));
    const dragged = held.state === "dragging";
    endGrip();
    if (dragged) onDrop(held.square, seen && turned(seen));
    else onPress(held.square);
  }

  function pressKey(event: KeyboardEvent, square: Square): void {
    const seen = neighbour(turned(square), event.key);
    if (event.key === "Escape") onEscape?.();
    else if (event.altKey || event.ctrlKey || event.metaKey) return;
    else if (event.key === "Enter" || event.key === " ") {
      setByKeyboard(true);
      onPress(square);
    } else if (byKeyboard && seen !== undefined)
      layer.current?.querySelector<SVGElement>(`[data-square="${turned(seen)}"]`)?.focus();
    else return;
    event.preventDefault();
  }

  return (
    <g
      ref={layer}
      class={byKeyboard ? "squares by-keyboard" : "squares"}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={endGrip}
    >
      {SQUARES.map((square) => {
        const [x, y] = cornerOf(square, flipped);
        return (
          <rect
            role="button"
            class={canDrag(square, false) ? "draggable" : undefined}
            aria-label={describeSquare(fen, square)}
            data-square={square}
            tabindex={square === focused ? 0 : -1}
            onFocus={({ currentTarget }) => {
              setFocused(square);
              setByKeyboard(currentTarget.matches(":focus-visible"));
            }}
            onKeyDown={(event) => pressKey(event, square)}
            onPointerDown={(event) => grab(event, square)}
            // A press on a draggable piece has been handled at its release.
            onClick={() => grip.current?.square !== square && onPress(square)}
            x={x + 0.03}
            y={y + 0.03}
            width="0.94"
            height="0.94"
          />
        );
      })}
    </g>
  );
}
