import { flagName, type Flag } from "../input/flag.js";

export { flagName, type Flag };

export const EXIT = {
  done: 0,
  failed: 1,
  badInput: 2,
  /** These three only with `--exit-verdict`. */
  rejected: 3,
  inconclusive: 4,
  unfair: 5,
  interrupted: 130,
} as const;

/** By their names in camel case. */
export type Flags = Readonly<Record<string, Flag>>;

/** The flags that every command takes. */
export const COMMON_FLAGS = {
  json: { about: "print one JSON document, and nothing else" },
  help: { about: "show the help" },
  version: { about: "show the version" },
} as const satisfies Flags;

export interface Call {
  readonly operands: readonly string[];
  /** Only the flags that were given: text, or booleans for switches. */
  readonly flags: Readonly<Record<string, unknown>>;
  readonly json: boolean;
}

/** What a command has to show. `--json` decides which form is printed. */
export interface Answer {
  /** `undefined` from a command that has already printed its document. */
  readonly data: unknown;
  readonly text: string;
  readonly status?: number;
}

export interface Command {
  /** As in the help, such as `FIRST SECOND`, `[RUN]` or `FILE...`. It also fixes their number. */
  readonly operands: string;
  /** Under their headings in the help. */
  readonly flags: Readonly<Record<string, Flags>>;
  /** Each a command line without the program's name, and what it does. */
  readonly examples: readonly (readonly [string, string])[];
  run(call: Call): Answer | Promise<Answer>;
}
