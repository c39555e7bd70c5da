import { useState } from "preact/hooks";
import { ask, useLoaded, type Answer } from "../api.js";

const REPEAT_MS = 1000;

/** An answer that is kept up to date, and a function that asks again at once. */
export function useLive<T>(path: string): [Answer<T>, () => void] {
  const [changes, setChanges] = useState(0);
  const answer = useLoaded(
    [path, changes],
    () => ask<T>(path),
    () => REPEAT_MS,
  );
  return [answer, () => setChanges((count) => count + 1)];
}
