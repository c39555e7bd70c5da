// Defines the flags that several commands share, and validates their values.

import * as z from "zod";
import { encodingName } from "../input/encoding.js";
import { setting, type Setting } from "../input/setting.js";
import { oneOf, read, text, truth } from "../input/values.js";
import { VARIANTS } from "../rules/variant.js";
import { SPRT_SETTINGS } from "../stats/sprt-settings.js";
import { flagName, type Call, type Flag, type Flags } from "./command.js";

export function readFlags<Shape extends z.ZodRawShape>(
  shape: Shape,
  { flags }: Call,
): z.output<z.ZodObject<Shape>> {
  return read(z.object(shape), flags, (key) => `--${flagName(key)}`);
}

export const DATABASE_FLAG: Flags = {
  db: { value: "FILE", about: "the database; results/damarena.sqlite by default" },
};

export const VARIANT_FLAG = {
  variant: setting(oneOf("variant", VARIANTS), {
    value: "NAME",
    about: VARIANTS.join(", "),
    default: "international",
  }),
};

export const POSITION_FLAGS = {
  fen: setting(text, { value: "FEN", about: "the position; the start by default" }),
  ...VARIANT_FLAG,
};

export const FORCE_FLAG = {
  force: setting(truth, { about: "replace the file if it exists", default: false }),
};

export function encodingFlag(file: string): { encoding: z.ZodOptional<z.ZodType<string>> & Flag } {
  const about = `the encoding of ${file}, if it is not recognised`;
  return { encoding: setting(encodingName, { value: "NAME", about }) };
}

export function formatFlag<const Format extends string>(
  formats: readonly ["text", ...Format[]],
): { format: Setting<Format | "text"> } {
  const about = formats.join(", ");
  return { format: setting(oneOf("format", formats), { value: "NAME", about, default: "text" }) };
}

export const SPRT_FLAGS: Flags = SPRT_SETTINGS;
