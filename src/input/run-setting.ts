// Types for declaring a run's settings. The settings themselves are in `run/run-settings.ts`.

import type * as z from "zod";
import type { Flag } from "./flag.js";
import { described } from "./setting.js";

/**
 * - `game`: changes how a game is played, so it is also sent to other machines that play games.
 * - `run`: any other setting that is fixed when the run starts.
 * - `session`: how this machine plays the run. It may change when the run is resumed, but it must
 *   be the same in all stages (the consecutive runs of one test).
 */
type Scope = "game" | "run" | "session";

/**
 * The ways to complete the warning "--flag has no effect …". `run/ignored-settings.ts` chooses one
 * of them.
 */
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
   * The setting's path in a stored run: its own name by default, or `null` if it has no field
   * there. If the path ends in `Ms`, the value is converted from seconds to milliseconds.
   */
  readonly storedAs?: string | null;
  /**
   * Whether a test that is submitted to a shared test server (a "lab") may use this setting. Never
   * allow this for a setting that holds a file path or a network address.
   */
  readonly inLab?: true;
  /** Whether a public site may show this setting. Such a setting must not have `storedAs`. */
  readonly isPublic?: true;
  /**
   * Whether all stages (the consecutive runs of one test) must use the same value. Scope `session`
   * already implies this.
   */
  readonly sameInAllStages?: true;
  readonly noEffect?: NoEffect;
  /**
   * The default is applied only when the run is stored. Until then, an omitted setting has no
   * value.
   */
  readonly defaultValue?: unknown;
}

/** The public type of a run's setting. It mentions no zod type, so users need not install zod. */
export interface RunSetting<Value, Given, StoredIn> {
  /**
   * `value` is the type after validation, and `given` is the type that a caller passes. `storedIn`
   * is the setting's scope, if the setting is stored under its own name.
   */
  readonly types?: { value: Value; given: Given; storedIn: StoredIn };
}

/** @internal */
// oxlint-disable-next-line no-unused-vars -- both parts of an interface need the same parameters
export interface RunSetting<Value, Given, StoredIn>
  extends z.ZodOptional<z.ZodType<Value>>, Declaration {}

/** The options object that a library caller may pass for a table of settings. */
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
 * Returns `value` unchanged, as type `Given`. This tells `runSetting` which type callers may pass.
 * @internal
 */
export function exampleOf<Given>(value: Given): Given {
  return value;
}

/**
 * Declares a setting of a run. `example` gives the input type, if it differs from the parsed type.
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
