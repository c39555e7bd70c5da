// A page that refreshes itself can move one row's link or button to where another row's was. A
// click that comes just after that was aimed at the old control, so it is ignored.

const CONTROLS = "a, button";
/** This covers the second click of a double click, and the time that a person needs to react. */
const REACTION_MS = 800;

/** Where a control was in the window just before a refresh. */
interface Place {
  readonly control: Element | string;
  readonly box: DOMRect;
  readonly atMs: number;
  /** Whether the pointer was on the control, or the last tap was. */
  readonly pointedAt: boolean;
}

let places: readonly Place[] = [];
let pointer = { x: -1, y: -1 };

function isRecent({ atMs }: Place): boolean {
  return Date.now() - atMs < REACTION_MS;
}

function contains(box: DOMRect, { x, y }: typeof pointer): boolean {
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

/**
 * A link is identified by its address, because a table reuses its elements for other rows. Below
 * `data-steady`, a link keeps its meaning while its address changes.
 */
function identityOf(control: Element): Element | string {
  return control.closest("[data-steady]") ? control : (control.getAttribute("href") ?? control);
}

/** Call this just before new data is shown without the user having asked for it. */
export function noteControls(): void {
  const current = [...document.querySelectorAll(CONTROLS)].map((control): Place => {
    const box = control.getBoundingClientRect();
    const pointedAt = contains(box, pointer);
    return { control: identityOf(control), box, atMs: Date.now(), pointedAt };
  });
  places = [...places.filter(isRecent), ...current];
}

function wasAimedElsewhere(click: PointerEvent): boolean {
  const control = click.target instanceof Element ? click.target.closest(CONTROLS) : null;
  // A click from the keyboard has no count, and no position.
  if (control === null || click.detail === 0) return false;
  return places.some(
    (place) =>
      isRecent(place) &&
      place.control !== identityOf(control) &&
      contains(place.box, click) &&
      // A mouse that arrived later was aimed at the new control. A finger gives no such sign.
      (place.pointedAt || click.pointerType === "touch"),
  );
}

export function ignoreMisdirectedClicks(): void {
  for (const type of ["pointermove", "pointerdown"] as const)
    addEventListener(type, ({ x, y }) => (pointer = { x, y }));
  // After the user has scrolled or opened another view, the noted places mean nothing.
  for (const type of ["wheel", "pointercancel", "hashchange"])
    addEventListener(type, () => (places = []));
  const guard = (click: PointerEvent): void => {
    if (!wasAimedElsewhere(click)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", guard, { capture: true });
}
