import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Gives an element the attribute `data-stacked` if its content is too wide for it. CSS alone cannot
 * know that, because the width of a table depends on the names in it. The attribute stays until the
 * window's width or `shape` changes, so that a table with changing figures does not flicker.
 */
export function useStacking(enabled: boolean, shape: string): RefObject<HTMLDivElement | null> {
  const box = useRef<HTMLDivElement>(null);
  const stackIfTooWide = (): void => {
    const { scrollWidth = 0, clientWidth = 0 } = box.current ?? {};
    if (enabled && scrollWidth > clientWidth) box.current?.setAttribute("data-stacked", "");
  };
  useLayoutEffect(() => {
    box.current?.removeAttribute("data-stacked");
    // A phone also resizes its window when the address bar hides. That must not move the page.
    let width = document.body.clientWidth;
    const measureAgain = (): void => {
      if (width === document.body.clientWidth) return;
      width = document.body.clientWidth;
      box.current?.removeAttribute("data-stacked");
      stackIfTooWide();
    };
    addEventListener("resize", measureAgain);
    return () => removeEventListener("resize", measureAgain);
  }, [enabled, shape]);
  useLayoutEffect(stackIfTooWide);
  return box;
}
