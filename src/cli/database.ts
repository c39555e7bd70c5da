import { text } from "../input/values.js";
import { writeWhenUnlocked } from "../store/lock-wait.js";
import { DEFAULT_DATABASE, withStore, type Access, type Store } from "../store/store.js";
import type { Call } from "./command.js";
import { readFlags } from "./flags.js";
import { StatusArea } from "./status-area.js";

function onWarning(message: string): void {
  new StatusArea().warn(message);
}

export function databaseOf(call: Call): string {
  return readFlags({ db: text.default(DEFAULT_DATABASE) }, call).db;
}

export function withDatabase<T>(
  call: Call,
  access: Access,
  use: (store: Store) => T | Promise<T>,
): Promise<T> {
  return withStore(databaseOf(call), access, use, onWarning);
}

/** Like `withDatabase`, but for write access it first waits until the database is unlocked. */
export function withFreeDatabase<T>(
  call: Call,
  access: Access,
  use: (store: Store) => T | Promise<T>,
): Promise<T> {
  return withDatabase(call, access, async (store) => {
    if (access !== "read") await writeWhenUnlocked(store, () => {}, { onWarning });
    return use(store);
  });
}
