// How a setting of a run is declared. The table of them is in `run/run-settings.ts`.

import type * as z from "zod";
import type { Flag } from "./flag.js";
import { described } from "./setting.js";

/**
 * - `game`: changes how a game is played, so it is also sent to workers.
 * - `run`: any other setting that is fixed when the run starts.
 * - `session`: how this machine plays the run. A resume may change it, and stages may not vary it.
 */
type Scope = "game" | "run" | "session";

/** Ends the warning "--flag has no effect". `run/unused-choices.ts` decides when each one applies. */
export type NoEffect =
  | "when every engine has a limit of its own"
  | "without --tc or --movetime"
  | "with --tc or --movetime"
  | "without --book"
  | "with --queue; give it to the workers"
  | "on built-in engines";

/** @internal */
export interface Declaration extends Flag {
  readonly scope: Scope;
  /**
   * Its path in the stored settings, if that is not simply its name, or `null` if it has no field
   * there. A field whose name ends in `Ms` holds the setting's seconds as milliseconds.
   */
  readonly storedAs?: string | null;
  /** Whether a test that is submitted to a lab may set it. It must not name a path or a server. */
  readonly inLab?: true;
  /** Whether visitors of a public site may see it. Only for a setting that is stored under its name. */
  readonly isPublic?: true;
  /** Whether all stages must share it, although its scope is not `session`. */
  readonly sameInAllStages?: true;
  readonly noEffect?: NoEffect;
  /** Filled in when the run is stored, so that until then one can tell whether it was given. */
  readonly defaultValue?: unknown;
}

/** A setting of a run. Programs only need its types, and the package's types do not depend on zod. */
export interface RunSetting<Value, Given, StoredIn> {
  /** The checked value, what a program may pass, and the scope if it is stored under its own name. */
  readonly types?: { value: Value; given: Given; storedIn: StoredIn };
}

/** @internal */
// oxlint-disable-next-line no-unused-vars -- both parts of an interface need the same parameters
export interface RunSetting<Value, Given, StoredIn>
  extends z.ZodOptional<z.ZodType<Value>>, Declaration {}

/** The options that a program may pass for a table of settings. */
export type OptionsOf<Table> = {
  readonly [Key in keyof Table]?: Table[Key] extends { types?: { given: infer Given } }
    ? Given
    : never;
};

/** The fields that the settings of these scopes add to a stored run. Older runs may lack them. */
export type StoredFields<Table, Scopes> = {
  readonly [
    Key in keyof Table as Table[Key] extends { types?: { storedIn: Scopes } } ? Key : never
  ]?: Table[Key] extends { types?: { value: infer Value } } ? Value : never;
};

/**
 * An example of a setting's value, with the whole type that programs may pass.
 * @internal
 */
export function exampleOf<Given>(value: Given): Given {
  return value;
}

/**
 * `example` is only needed if programs pass another type than the schema returns, and gives that type.
 * @internal
 */
export function runSetting<
  Value,
  const InScope extends Scope,
  Given = Value,
  Path extends string | null = never,
>(
  schema: z.ZodType<Value>,
  declaration: Omit<Declaration, "defaultValue"> & {
    readonly scope: InScope;
    readonly storedAs?: Path;
    readonly default?: NoInfer<Value>;
    readonly example?: Given;
  },
): RunSetting<Value, Given, [Path] extends [never] ? InScope : null> {
  const { default: defaultValue, ...rest } = declaration;
  const flag = described(schema, rest, defaultValue);
  return Object.assign(schema.optional(), rest, flag, { defaultValue });
}
