// Reads a command's flags, reports those that have no effect, and declares a few shared flags.

import * as z from "zod";
import { encodingName } from "../input/encoding.js";
import { setting, type OptionalSetting, type Setting } from "../input/setting.js";
import { oneOf, read } from "../input/values.js";
import { VARIANTS } from "../rules/variant.js";
import { InputError } from "../system/errors.js";
import { asTyped, type Call } from "./command.js";
import { warn } from "./status-area.js";

export function readFlags<Shape extends z.ZodRawShape>(
  shape: Shape,
  { flags }: Call,
): z.output<z.ZodObject<Shape>> {
  return read(z.object(shape), flags, asTyped);
}

/** `when` is the end of each message, which begins "--flag has no effect". */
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

export const VARIANT_FLAG = {
  variant: setting(oneOf("variant", VARIANTS), {
    value: "NAME",
    about: `the rules: ${VARIANTS.join(", ")}`,
    default: "international",
  }),
};

export function encodingFlag(file: string): { encoding: OptionalSetting<string> } {
  const about = `the text encoding of ${file}, if it is not detected correctly`;
  return { encoding: setting(encodingName, { value: "NAME", about }) };
}

export function formatFlag<const Format extends string>(
  formats: readonly ["text", ...Format[]],
): { format: Setting<Format | "text"> } {
  const about = `the output format: ${formats.join(", ")}`;
  return { format: setting(oneOf("format", formats), { value: "NAME", about, default: "text" }) };
}
