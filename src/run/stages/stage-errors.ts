// Saying where a mistake in a file of stages is. A stage inherits the settings above the first
// `[[stage]]` table and those of the flags, and a mistake in those is not the stage's.

import { atAsync, InputError, messageOf } from "../../system/errors.js";

/** One of several `[[stage]]` tables. */
export interface StageTable {
  /** From 1. */
  readonly number: number;
  /** The settings that the stage takes from this table. */
  readonly keys: readonly string[];
}

/** Checks a stage's settings. An error names the stage, unless the inherited settings alone give it too. */
export function checkStage<Settings extends object, T>(
  table: StageTable | undefined,
  settings: Partial<Settings>,
  check: (settings: Partial<Settings>) => T,
): T {
  try {
    return check(settings);
  } catch (error) {
    if (table === undefined || !(error instanceof InputError)) throw error;
    const inherited = { ...settings };
    for (const key of table.keys) Reflect.deleteProperty(inherited, key);
    try {
      check(inherited);
    } catch (inheritedError) {
      if (messageOf(inheritedError) === error.message) throw error;
    }
    throw new InputError(`stage ${table.number}: ${error.message}`);
  }
}

/** For work that is too slow to try twice. An error names the stage if its table has one of `keys`. */
export function inStage<T>(
  table: StageTable | undefined,
  keys: readonly string[],
  work: () => Promise<T>,
): Promise<T> {
  const isOwn = table?.keys.some((key) => keys.includes(key)) === true;
  return isOwn ? atAsync(`stage ${table.number}`, work) : work();
}

/** The settings that decide whether a book can be read. */
export const BOOK_KEYS = ["book", "bookPlies", "encoding", "variant"];
