// Adds the stage number to errors in a run file. An error in a setting that the stage inherits,
// from the top of the file or from a flag, gets no stage number.

import { atAsync, InputError, messageOf } from "../../system/errors.js";

/** One of several `[[stage]]` tables. */
export interface StageTable {
  /** The stage's number, from 1. */
  readonly number: number;
  /** The settings that the stage takes from this table. */
  readonly keys: readonly string[];
}

/**
 * Runs `check` on a stage's settings. An error gets the stage number, unless the inherited settings
 * alone cause the same error.
 */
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

/**
 * Like `checkStage`, but runs the slow `work` only once. An error gets the stage number if the
 * stage's table sets one of `keys`.
 */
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
