// Preserves the scroll position and the keyboard focus when the page changes.

import { useEffect, useLayoutEffect } from "preact/hooks";
import { historyEntry } from "./history-entry.js";
import { keep, recall } from "./storage.js";

const SCROLLING_INPUT = ["wheel", "pointerdown", "keydown"];

/**
 * Scrolls a new page to the top, and restores the scroll position of a revisited page. The browser
 * cannot do this itself, because a page gets its height only after the server has answered.
 */
export function useScrollMemory(): void {
  const key = `damarena.scroll.${historyEntry()}`;
  useLayoutEffect(() => {
    history.scrollRestoration = "manual";
    const top = recall("sessionStorage", key, (value) => typeof value === "number") ?? 0;
    const left = new AbortController();
    const { signal } = left;
    let restoring = true;
    const restore = (): void => {
      if (!restoring) return;
      scrollTo({ top });
      restoring = scrollY < top - 1;
    };
    const growth = new ResizeObserver(restore);
    growth.observe(document.body);
    restore();
    // Parts above the window may still grow, such as plots. The browser would scroll along with them.
    document.body.style.overflowAnchor = top > 0 ? "none" : "";
    const handOver = (): void => {
      restoring = false;
      document.body.style.overflowAnchor = "";
    };
    for (const input of SCROLLING_INPUT) addEventListener(input, handOver, { signal });
    const record = (): void => {
      if (!restoring) keep("sessionStorage", key, scrollY);
    };
    for (const event of ["scroll", "click"]) addEventListener(event, record, { signal });
    return () => {
      left.abort();
      growth.disconnect();
    };
  }, [key]);
}

/** When the focused control is removed, moves the focus to the board, or else to the start of the page. */
export function useFocusKeeper(): void {
  useEffect(() => {
    let focused: EventTarget | null = null;
    const note = ({ target }: FocusEvent): void => void (focused = target);
    const watcher = new MutationObserver(() => {
      const gone = focused instanceof Element && !focused.isConnected;
      if (!gone || document.activeElement !== document.body) return;
      const heir =
        document.querySelector<SVGElement>('.squares [tabindex="0"]') ??
        document.querySelector("main");
      heir?.focus({ preventScroll: true });
    });
    addEventListener("focusin", note);
    watcher.observe(document.body, { childList: true, subtree: true });
    return () => {
      removeEventListener("focusin", note);
      watcher.disconnect();
    };
  }, []);
}
