import { useState } from "preact/hooks";
import { ask, useLoaded, type Answer } from "../api.js";

const REPEAT_MS = 1000;

/** Polls `path`. Returns the latest response, and a function that reloads it at once. */
export function useLive<T>(path: string): [Answer<T>, () => void] {
  const [changes, setChanges] = useState(0);
  const answer = useLoaded(
    [path, changes],
    () => ask<T>(path),
    () => REPEAT_MS,
  );
  return [answer, () => setChanges((count) => count + 1)];
}
