// Defines the flags that several commands share, and validates their values.

import * as z from "zod";
import { encodingName } from "../input/encoding.js";
import { setting, type OptionalSetting, type Setting } from "../input/setting.js";
import { oneOf, read } from "../input/values.js";
import { VARIANTS } from "../rules/variant.js";
import { asTyped, type Call } from "./command.js";

export function readFlags<Shape extends z.ZodRawShape>(
  shape: Shape,
  { flags }: Call,
): z.output<z.ZodObject<Shape>> {
  return read(z.object(shape), flags, asTyped);
}

export const VARIANT_FLAG = {
  variant: setting(oneOf("variant", VARIANTS), {
    value: "NAME",
    about: VARIANTS.join(", "),
    default: "international",
  }),
};

export function encodingFlag(file: string): { encoding: OptionalSetting<string> } {
  const about = `the encoding of ${file}, if it is not recognised`;
  return { encoding: setting(encodingName, { value: "NAME", about }) };
}

export function formatFlag<const Format extends string>(
  formats: readonly ["text", ...Format[]],
): { format: Setting<Format | "text"> } {
  const about = formats.join(", ");
  return { format: setting(oneOf("format", formats), { value: "NAME", about, default: "text" }) };
}
