import type { Outcome } from "../results/outcome.js";
import { flagName, type Flag } from "../input/flag.js";

export const EXIT = {
  done: 0,
  failed: 1,
  badInput: 2,
  /** The statuses `rejected`, `inconclusive` and `unfair` are used only with `--exit-verdict`. */
  rejected: 3,
  inconclusive: 4,
  unfair: 5,
  interrupted: 130,
} as const;

/** Flag definitions, keyed by the flag's name in camel case. */
export type Flags = Readonly<Record<string, Flag>>;

/** The flags that every command takes. */
export const COMMON_FLAGS = {
  json: { about: "print one JSON document, and nothing else" },
  help: { about: "show the help" },
  version: { about: "show the version" },
} as const satisfies Flags;

/** Returns a setting's flag as the user types it, such as `--hang-timeout` for `hangTimeout`. */
export function asTyped(key: string): string {
  return `--${flagName(key)}`;
}

export interface Call {
  readonly operands: readonly string[];
  /** Only the flags that were given: text, or booleans for switches. */
  readonly flags: Readonly<Record<string, unknown>>;
  readonly json: boolean;
}

/** A command's output. `data` is printed with `--json`, and `text` otherwise. */
export interface Answer {
  /** Absent if the command has already printed its JSON. */
  readonly data?: unknown;
  readonly text: string;
  readonly status?: number;
  /** The result of an SPRT. With `--exit-verdict` it sets the exit status, if `status` is absent. */
  readonly outcome?: Outcome | null;
}

export interface Command {
  /** The usage text, such as `FIRST SECOND`, `[RUN]` or `FILE...`. It sets the operand count. */
  readonly operands: string;
  /** The flags, grouped by their heading in the help. */
  readonly flags: Readonly<Record<string, Flags>>;
  /** Each example is a command line without the program's name, and a description. */
  readonly examples: readonly (readonly [string, string])[];
  run(call: Call): Answer | Promise<Answer>;
}
