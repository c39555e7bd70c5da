// Refuses, or warns of, a flag that the other flags leave without effect. `when` ends the sentence
// "--flag has no effect".

import { InputError } from "../system/errors.js";
import { flagName, type Call } from "./command.js";
import { StatusArea } from "./status-area.js";

function complaints({ flags }: Call, keys: readonly string[], when: string): string[] {
  return keys
    .filter((key) => flags[key] !== undefined && flags[key] !== false)
    .map((key) => `--${flagName(key)} has no effect ${when}`);
}

/** For flags that would change the result, so that ignoring them would mislead. */
export function refuseUnused(call: Call, keys: readonly string[], when: string): void {
  const [first] = complaints(call, keys, when);
  if (first !== undefined) throw new InputError(first);
}

/** For flags that a script may pass to every command, and still get the right result. */
export function warnOfUnused(call: Call, keys: readonly string[], when: string): void {
  for (const complaint of complaints(call, keys, when)) new StatusArea().warn(complaint);
}
