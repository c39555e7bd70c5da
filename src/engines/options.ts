import type * as z from "zod";
import { unknownName } from "../input/suggestions.js";
import { anyText, oneOf, read, realNumber, truth, wholeNumber } from "../input/values.js";
import { at, InputError } from "../system/errors.js";

export type OptionValue = number | boolean | string;

export type OptionValues = Readonly<Record<string, OptionValue>>;

export type OptionDeclaration = { readonly name: string; readonly about?: string } & (
  | {
      readonly type: "integer" | "real";
      readonly default: number;
      readonly min: number;
      readonly max: number;
    }
  | { readonly type: "boolean"; readonly default: boolean }
  | { readonly type: "choice"; readonly default: string; readonly choices: readonly string[] }
  | { readonly type: "text"; readonly default: string }
);

function schemaOf(option: OptionDeclaration): z.ZodType<OptionValue> {
  switch (option.type) {
    case "integer":
      return wholeNumber(option.min, option.max);
    case "real":
      return realNumber(option.min, option.max);
    case "boolean":
      return truth;
    case "choice":
      return oneOf("value", option.choices);
    case "text":
      return anyText;
  }
}

/** Checks each value against its declaration. `alsoKnown` has more names to suggest for a typo. */
export function checkOptions(
  declared: readonly OptionDeclaration[],
  given: Readonly<Record<string, unknown>>,
  alsoKnown: readonly string[] = [],
): OptionValues {
  const checked = Object.entries(given).map(([name, value]): [string, OptionValue] => {
    const option = declared.find((candidate) => candidate.name === name);
    if (option === undefined) {
      const known = [...alsoKnown, ...declared.map((candidate) => candidate.name)];
      throw new InputError(unknownName("option", name, known));
    }
    return [name, at(name, () => read(schemaOf(option), value))];
  });
  return Object.fromEntries(checked);
}

/**
 * Like `checkOptions`, but with a clear error if an old kernel lacks the `threads` option. The
 * usual error would treat `threads` as a typo for the option `threats`.
 */
export function checkKernelOptions(
  declared: readonly OptionDeclaration[],
  given: Readonly<Record<string, unknown>>,
  alsoKnown?: readonly string[],
): OptionValues {
  if ("threads" in given && !declared.some(({ name }) => name === "threads")) {
    throw new InputError(
      'its kernel is older than the option "threads", and searches on one; leave the option out',
    );
  }
  return checkOptions(declared, given, alsoKnown);
}

export function defaultsOf(declared: readonly OptionDeclaration[]): OptionValues {
  return Object.fromEntries(declared.map((option) => [option.name, option.default]));
}

/**
 * Whether an option is safe to accept from another machine. Only numbers and booleans are safe,
 * because an engine could treat text as a path or a command.
 */
export function isPlainOption([name, value]: readonly [string, OptionValue]): boolean {
  return /^[\w-]+$/.test(name) && /^(-?\d+(\.\d+)?|true|false)$/.test(String(value));
}
