import { setting } from "../input/setting.js";
import { text } from "../input/values.js";
import { writeWhenUnlocked } from "../store/lock-wait.js";
import { DEFAULT_DATABASE, withStore, type Access, type Store } from "../store/store.js";
import type { Call } from "./command.js";
import { readFlags } from "./flags.js";
import { warn } from "./status-area.js";

export const DATABASE_FLAG = {
  db: setting(text, { value: "FILE", about: "the database", default: DEFAULT_DATABASE }),
};

export function databaseOf(call: Call): string {
  return readFlags(DATABASE_FLAG, call).db;
}

/** Returns the `db` and `runs` options of a library function, for a command with run operands. */
export function runsIn(call: Call): { db: string; runs: readonly string[] | undefined } {
  return { db: databaseOf(call), runs: call.operands.length > 0 ? call.operands : undefined };
}

export function withDatabase<T>(
  call: Call,
  access: Access,
  use: (store: Store) => T | Promise<T>,
): Promise<T> {
  return withStore(databaseOf(call), access, use, warn);
}

/** Like `withDatabase`, but for write access it first waits until the database is unlocked. */
export function withFreeDatabase<T>(
  call: Call,
  access: Access,
  use: (store: Store) => T | Promise<T>,
): Promise<T> {
  return withDatabase(call, access, async (store) => {
    if (access !== "read") await writeWhenUnlocked(store, () => {}, { onWarning: warn });
    return use(store);
  });
}
