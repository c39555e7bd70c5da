// Allow-lists that say what anonymous visitors may see of each field of a type. A field that is not
// listed is dropped, and the compiler requires a rule for every field that is added to the type.

import type { TimeControl } from "../../engines/limit.js";
import type { StoredFields } from "../../input/run-setting.js";
import { ALL_SETTINGS } from "../../run/run-settings.js";

/** `true` if this type can hold arbitrary text. `TimeControl` is recursive, but has no text. */
type HasText<Value> = string extends Value
  ? true
  : Value extends Uint8Array | TimeControl
    ? false
    : Value extends readonly (infer Item)[]
      ? HasText<Item>
      : Value extends object
        ? HasText<Value[keyof Value]>
        : false;

/**
 * The rule for one field. `true` shows the value unchanged, and a function returns a replacement.
 * `true` is not allowed for an object that contains text, which needs its own allow-list.
 */
type Rule<Value, Row> =
  | ((value: Value, row: Row) => Value)
  | (true extends HasText<Extract<Value, object>> ? never : true);

export type Fields<Row> = { readonly [Key in keyof Required<Row>]: Rule<Row[Key], Row> };

/** Returns a function that copies the listed fields of a row. A field that the row lacks stays absent. */
export function publicFields<Row extends object>(fields: Fields<Row>): (row: Row) => Row {
  const rules: [string, unknown][] = Object.entries(fields);
  return (row) => {
    const shown: Record<string, unknown> = {};
    for (const [key, rule] of rules) {
      const value: unknown = Reflect.get(row, key);
      if (value !== undefined) shown[key] = typeof rule === "function" ? rule(value, row) : value;
    }
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- `Fields` has a rule for every key
    return shown as Row;
  };
}

/** The rule for a private field that is optional. */
export const omitted = (): undefined => undefined;

/**
 * The rules for the run settings that have no `storedAs`, and so are stored under their own names.
 * Only the settings that are marked `isPublic` are shown.
 */
// oxlint-disable-next-line typescript/no-unsafe-type-assertion -- `StoredFields` has the same keys
export const DECLARED_RULES = Object.fromEntries(
  Object.entries(ALL_SETTINGS)
    .filter(([, { storedAs }]) => storedAs === undefined)
    .map(([name, { isPublic }]) => [name, isPublic ?? omitted]),
) as Record<keyof StoredFields<typeof ALL_SETTINGS, string>, true>;

export const PRIVATE_ERROR = "the details are not public";

/** The rule for an error message, which may quote paths, commands and the output of programs. */
export function privateError(error: string | null): string | null {
  return error === null ? null : `there was an error, and ${PRIVATE_ERROR}`;
}
