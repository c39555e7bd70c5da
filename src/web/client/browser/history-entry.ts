// State that belongs to one entry of the browser's history, such as the input of a form.

import { useLayoutEffect, useState } from "preact/hooks";
import { keep, recall } from "./storage.js";

/** Returns an id for the current history entry, which stays the same after Back or a reload. */
export function historyEntry(): string {
  if (typeof history.state !== "string") history.replaceState(String(Math.random()), "");
  return history.state;
}

/**
 * State that is still there after Back or a reload. It is `undefined` until it is set, and so it is
 * whenever the user opens the page from a link.
 */
export function useEntryState<T>(
  name: string,
  fits: (value: unknown) => value is T,
): [T | undefined, (value: T) => void] {
  const key = `damarena.${name}.${historyEntry()}`;
  const [latest, setLatest] = useState<{ key: string; value: T } | undefined>(undefined);
  const update = (value: T): void => {
    keep("sessionStorage", key, value);
    setLatest({ key, value });
  };
  return [latest?.key === key ? latest.value : recall("sessionStorage", key, fits), update];
}

/** Whether a part of the page is open. It stays so while the page is shown, and after Back or a reload. */
export function useEntryFlag(name: string): [boolean, (on: boolean) => void] {
  const key = `damarena.${name}.${historyEntry()}`;
  const [on, setOn] = useState(
    () => recall("sessionStorage", key, (value) => typeof value === "boolean") ?? false,
  );
  useLayoutEffect(() => void keep("sessionStorage", key, on), [key, on]);
  return [on, setOn];
}

/**
 * Opens another view of the same page, such as a list with another filter. Back returns to the
 * present view. The page does not scroll, and its links follow before the next event.
 */
export function changeView(link: string): void {
  history.pushState(historyEntry(), "", link);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
