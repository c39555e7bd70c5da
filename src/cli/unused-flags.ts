// Errors and warnings for a flag that has no effect in combination with the other flags. `when` is
// the end of the message "--flag has no effect ...".

import { InputError } from "../system/errors.js";
import { asTyped, type Call } from "./command.js";
import { warn } from "./status-area.js";

function messagesFor({ flags }: Call, keys: readonly string[], when: string): string[] {
  return keys
    .filter((key) => flags[key] !== undefined && flags[key] !== false)
    .map((key) => `${asTyped(key)} has no effect ${when}`);
}

/** Throws if one of these flags was given. Use it when ignoring the flag would mislead the user. */
export function refuseUnused(call: Call, keys: readonly string[], when: string): void {
  const [first] = messagesFor(call, keys, when);
  if (first !== undefined) throw new InputError(first);
}

/** Warns if one of these flags was given. Use it when the result is right without the flag. */
export function warnOfUnused(call: Call, keys: readonly string[], when: string): void {
  for (const message of messagesFor(call, keys, when)) warn(message);
}
