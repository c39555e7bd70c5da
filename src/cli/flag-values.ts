// Rules for all flags: how repeated flags combine, and what `-` means as a file name. yargs treats
// all repeated flags alike, but a second --nodes must override the first, whereas a second --engine
// must add to it.

import type { Flag } from "../input/flag.js";
import { InputError } from "../system/errors.js";
import { NOT_A_FILE, STANDARD_STREAM } from "../system/standard-stream.js";

const keyOf = (assignment: string): string => assignment.replace(/=.*/s, "").trim();

/** Merges two `key=value,...` lists, and later keys win. If one is not a list, returns `later`. */
function mergedKeys(earlier: unknown, later: unknown): unknown {
  const isList = (value: unknown): value is string =>
    typeof value === "string" && value.includes("=");
  if (!isList(earlier) || !isList(later)) return later;
  const replaced = new Set(later.split(",").map(keyOf));
  return [...earlier.split(",").filter((part) => !replaced.has(keyOf(part))), later].join(",");
}

function combined(name: string, { repeated }: Flag, values: readonly unknown[]): unknown {
  if (repeated === "list") return values;
  if (repeated === "commas" && values.length > 1) return values.join(",");
  if (repeated === "keys") return values.reduce(mergedKeys);
  if (repeated === "refused" && new Set(values).size > 1)
    throw new InputError(`--${name} is given twice, but only one file can be read`);
  return values.at(-1);
}

/** Returns a flag's final value. `parsed` is a list if the flag was given more than once. */
export function flagValue(name: string, flag: Flag, parsed: unknown, json: boolean): unknown {
  if (parsed === undefined) return undefined;
  const value = combined(name, flag, [parsed].flat());
  if (value !== STANDARD_STREAM || flag.value?.includes("FILE") !== true) return value;
  if (flag.prints !== true) throw new InputError(`--${name}: ${NOT_A_FILE}`);
  if (json) throw new InputError(`--${name} - and --json both need standard output; name a file`);
  return value;
}
