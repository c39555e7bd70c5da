import { useRef } from "preact/hooks";

/** How far a finger must move sideways before it counts as a drag, and not as the start of a scroll. */
const MIN_DRAG_PX = 10;

type On<E> = (event: E & { readonly currentTarget: Element }) => void;

interface Scrub {
  readonly onPointerDown: On<PointerEvent>;
  readonly onPointerMove: On<PointerEvent>;
  readonly onClick: On<MouseEvent>;
}

/**
 * Returns the handlers for a graph on which a click or a sideways drag picks a place. `share` runs
 * from 0 at the left edge to 1 at the right. The graph needs `touch-action: pan-y`.
 */
export function useScrub(onPick: (share: number) => void): Scrub {
  const press = useRef({ x: 0, y: 0, dragging: false });
  const pick: On<MouseEvent> = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick(Math.max(0, Math.min((clientX - left) / width, 1)));
  };
  return {
    onPointerDown(event) {
      const dragging = event.pointerType === "mouse" && event.button === 0;
      press.current = { x: event.clientX, y: event.clientY, dragging };
      event.currentTarget.setPointerCapture(event.pointerId);
      if (dragging) pick(event);
    },
    onPointerMove(event) {
      if (!event.isPrimary || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
      const { x, y } = press.current;
      const [across, down] = [Math.abs(event.clientX - x), Math.abs(event.clientY - y)];
      press.current.dragging ||= across > Math.max(MIN_DRAG_PX, 2 * down);
      if (press.current.dragging && event.buttons === 1) pick(event);
    },
    onClick: pick,
  };
}
