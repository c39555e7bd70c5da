// State that is kept in the browser's storage. All tabs share that storage, so a tab must not
// overwrite it with an outdated copy.

import { useEffect, useState } from "preact/hooks";
import { SITE } from "../site.js";

/** `localStorage` is shared by all tabs, and each tab has its own `sessionStorage`. */
type StorageName = "localStorage" | "sessionStorage";
type Check<T> = (value: unknown) => value is T;

/** Storage belongs to a host, which may have several published sites. So their keys name the folder. */
const PREFIX = SITE === "published" ? new URL(".", location.href).pathname : "";

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function recall<T>(storage: StorageName, key: string, fits: Check<T>): T | undefined {
  try {
    const value: unknown = JSON.parse(window[storage].getItem(PREFIX + key) ?? "null");
    return fits(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Returns `false` if the storage is full or forbidden. The page must still work then. */
export function keep(storage: StorageName, key: string, value: unknown): boolean {
  try {
    window[storage].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** State that all tabs share. Each update starts from the value currently in storage. */
export function useShared<T>(
  key: string,
  initial: T,
  fits: Check<T>,
): [T, (change: (stored: T) => T) => void] {
  const stored = (): T | undefined => recall("localStorage", key, fits);
  const [value, setValue] = useState(() => stored() ?? initial);
  useEffect(() => {
    const follow = (): void => setValue((before) => stored() ?? before);
    follow();
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, [key]);
  const update = (change: (stored: T) => T): void => {
    const next = change(stored() ?? value);
    keep("localStorage", key, next);
    setValue(next);
  };
  return [value, update];
}

/** State that is separate for each tab. A new tab starts with the value that was saved last in any tab. */
export function usePerTab<T>(key: string, initial: T, fits: Check<T>): [T, (value: T) => void] {
  const [value, setValue] = useState(() => {
    const first =
      recall("sessionStorage", key, fits) ?? recall("localStorage", key, fits) ?? initial;
    keep("sessionStorage", key, first);
    return first;
  });
  const update = (next: T): void => {
    keep("sessionStorage", key, next);
    keep("localStorage", key, next);
    setValue(next);
  };
  return [value, update];
}
