import { text } from "../input/values.js";
import { DEFAULT_DATABASE, withStore, type Access, type Store } from "../store/store.js";
import type { Call } from "./command.js";
import { readFlags } from "./flags.js";

export function databaseOf(call: Call): string {
  return readFlags({ db: text.default(DEFAULT_DATABASE) }, call).db;
}

export function withDatabase<T>(
  call: Call,
  access: Access,
  use: (store: Store) => T | Promise<T>,
): Promise<T> {
  return withStore(databaseOf(call), access, use);
}
