// A setting is declared once, with the schema that checks it and the help that describes it. The
// result is both a zod schema and a flag, so the same object checks input and gives the help.

import * as z from "zod";
import type { Flag } from "./flag.js";
import { truth } from "./values.js";

export type Setting<Value> = z.ZodType<Value> & Flag;
export type OptionalSetting<Value> = z.ZodOptional<z.ZodType<Value>> & Flag;

/** A table with one setting for each field of `Spec`. */
export type SettingsTable<Spec> = { readonly [Key in keyof Required<Spec>]: Setting<Spec[Key]> };

/** The type of the values that result from parsing a table of settings. */
export type ValuesOf<Table extends z.ZodRawShape> = z.output<z.ZodObject<Table>>;

/** Adds the default value to a flag's help, and an enum's names to its shell completions. */
export function described(schema: z.ZodType, flag: Flag, defaultValue?: unknown): Flag {
  const shown = typeof defaultValue === "number" || typeof defaultValue === "string";
  return {
    choices: schema instanceof z.ZodEnum ? schema.options.map(String) : undefined,
    ...flag,
    about: shown ? `${flag.about}; ${defaultValue} by default` : flag.about,
  };
}

/**
 * Declares a setting, which is optional unless it is `required`. An omitted setting gets its
 * `default`. The help shows `defaultText` if that is given, and otherwise the default value.
 */
export function setting<Value>(
  schema: z.ZodType<Value>,
  declaration: Flag &
    (
      | { readonly default: NoInfer<Value>; readonly defaultText?: string }
      | { readonly required: true }
    ),
): Setting<Value>;
export function setting<Value>(schema: z.ZodType<Value>, declaration: Flag): OptionalSetting<Value>;
export function setting(
  schema: z.ZodType,
  declaration: Flag & {
    readonly default?: unknown;
    readonly defaultText?: string;
    readonly required?: true;
  },
): Setting<unknown> {
  const {
    default: defaultValue,
    defaultText = defaultValue,
    required = false,
    ...flag
  } = declaration;
  const optional = defaultValue === undefined ? schema.optional() : schema.default(defaultValue);
  return Object.assign(required ? schema.clone() : optional, described(schema, flag, defaultText));
}

/** Declares a switch that is off unless it is given. */
export function toggle(about: string): Setting<boolean> {
  return setting(truth, { about, default: false });
}

/** Copies a setting with a new help text, for a command that gives it a more specific meaning. */
export function withHelp<Schema extends z.ZodType>(
  original: Schema & Flag,
  about: string,
  choices = original.choices,
): Schema & Flag {
  const { value, bare, repeated, prints } = original;
  return Object.assign(original.clone(), { about, value, bare, choices, repeated, prints });
}
