// Copies values between the settings that a user gives and the fields of a stored run.

import { millisecondsIn } from "../engines/limit.js";
import type { Declaration } from "../input/run-setting.js";
import type { PlaySettings } from "../store/settings.js";
import { ALL_SETTINGS } from "./run-settings.js";

type Fields = Record<string, unknown>;

/** Returns the settings in `table` that pass `test`. The result has the same type as `table`. */
export function settingsWhere<Table extends Record<string, Declaration>>(
  table: Table,
  test: (declared: Declaration) => boolean,
): Table {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- a setting that is left out reads as not given
  return Object.fromEntries(
    Object.entries(table).filter(([, declared]) => test(declared)),
  ) as Table;
}

export interface StoredSetting {
  readonly name: string;
  readonly declared: Declaration;
  /** The name of the nested object that contains `field`, or `undefined` for a top-level field. */
  readonly parent: string | undefined;
  readonly field: string;
}

export const STORED_SETTINGS = Object.entries(ALL_SETTINGS).flatMap(
  ([name, declared]): StoredSetting[] => {
    if (declared.storedAs === null) return [];
    const [field = name, parent] = (declared.storedAs ?? name).split(".").toReversed();
    return [{ name, declared, parent, field }];
  },
);

/** Reads a setting from a stored run. Milliseconds are converted to seconds, as users give them. */
export function storedValue(stored: object, { parent, field }: StoredSetting): unknown {
  const value: unknown = Reflect.get(parent ? Reflect.get(stored, parent) : stored, field);
  return field.endsWith("Ms") && typeof value === "number" ? value / 1000 : value;
}

/**
 * Converts the given settings into stored fields. A setting that is not given keeps its value from
 * `before`, or else gets its default.
 */
export function storedFields(
  settings: readonly StoredSetting[],
  given: Readonly<Fields>,
  before?: object,
): Omit<PlaySettings, "book"> {
  const fields: Fields = {};
  const parents: Record<string, Fields> = {};
  for (const setting of settings) {
    const { name, declared, parent, field } = setting;
    const value = given[name] ?? (before && storedValue(before, setting)) ?? declared.defaultValue;
    const holder = parent === undefined ? fields : (parents[parent] ??= {});
    holder[field] =
      field.endsWith("Ms") && typeof value === "number" ? millisecondsIn(value) : value;
  }
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the callers add the other fields
  return { ...fields, ...parents } as Omit<PlaySettings, "book">;
}
