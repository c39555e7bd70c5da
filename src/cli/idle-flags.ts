// A flag that has no effect beside the others is never passed over in silence. `when` ends the
// sentence "--flag has no effect".

import { InputError } from "../system/errors.js";
import { flagName, type Call } from "./command.js";
import { StatusArea } from "./status-area.js";

function complaints({ flags }: Call, keys: readonly string[], when: string): string[] {
  return keys
    .filter((key) => flags[key] !== undefined && flags[key] !== false)
    .map((key) => `--${flagName(key)} has no effect ${when}`);
}

/** For flags without which the result is not the one that was asked for. */
export function refuseIdle(call: Call, keys: readonly string[], when: string): void {
  const [first] = complaints(call, keys, when);
  if (first !== undefined) throw new InputError(first);
}

/** For flags that a script may pass to every command, and still get the right result. */
export function warnOfIdle(call: Call, keys: readonly string[], when: string): void {
  for (const complaint of complaints(call, keys, when)) new StatusArea().warn(complaint);
}
