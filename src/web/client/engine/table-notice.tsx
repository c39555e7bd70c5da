import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { TABLE_REQUESTED } from "./downloads.js";

/** Put this beside a wait for the solver. It explains the wait if endgame tables must be downloaded. */
export function TableNotice(): VNode | null {
  const [downloads, setDownloads] = useState(false);
  useLayoutEffect(() => {
    const show = (): void => setDownloads(true);
    addEventListener(TABLE_REQUESTED, show);
    return () => removeEventListener(TABLE_REQUESTED, show);
  }, []);
  return downloads ? (
    <p class="muted" aria-live="polite">
      Loading endgame tables of up to 5 MB, which is needed only once.
    </p>
  ) : null;
}
