// Runs as programs start them.

import { chooseExecutor } from "../cluster/choose-executor.js";
import { read, table, text } from "../input/values.js";
import type { Order } from "../openings/order.js";
import type { Report } from "../results/report.js";
import type { Variant } from "../rules/variant.js";
import type { RunHooks } from "../run/hooks.js";
import { RUN_SETTINGS } from "../run/run-options.js";
import { startRun } from "../run/start-run.js";
import type { SprtOptions } from "../stats/sprt.js";

/** The flags of `damarena match`, in camel case, with the same defaults. Times are in seconds. */
export interface RunOptions extends RunHooks {
  readonly pairs?: number;
  readonly games?: number;
  readonly sprt?: SprtOptions;
  /** `[MOVES/]SECONDS[+INCREMENT]` */
  readonly tc?: string;
  readonly movetime?: number;
  readonly nodes?: number;
  readonly depth?: number;
  readonly timeMargin?: number;
  readonly startupTimeout?: number;
  readonly hangTimeout?: number;
  /** A percentage. */
  readonly maxFaultRate?: number;
  readonly resign?:
    boolean | { readonly score?: number; readonly moves?: number; readonly sides?: 1 | 2 };
  readonly draw?:
    boolean | { readonly score?: number; readonly moves?: number; readonly after?: number };
  readonly maxMoves?: number;
  readonly tablebase?: number;
  readonly book?: string;
  readonly bookPlies?: number;
  readonly order?: Order;
  readonly seed?: number;
  readonly variant?: Variant;
  readonly concurrency?: number;
  readonly pin?: boolean;
  readonly log?: string;
  /** The URL of a Redis or Valkey server, through which workers play the games. */
  readonly queue?: string;
  readonly name?: string;
  readonly note?: string;
  readonly db?: string;
}

export interface MatchOptions extends RunOptions {
  /** An engine as on the command line, such as `classic:depth=4`. Results are from its view. */
  readonly first: string;
  readonly second: string;
}

const MATCH = table({ first: text, second: text, ...RUN_SETTINGS });

/**
 * Plays and stores a match. Bad options reject with an `InputError` before any game is played.
 * After that the promise resolves, and the report's `status` says whether the match was finished.
 */
export async function runMatch(options: MatchOptions): Promise<Report> {
  const { signal, onProgress, onWarning, ...given } = options;
  const { first, second, ...choices } = read(MATCH, given);
  return startRun(
    { command: "match", engines: [first, second], choices },
    chooseExecutor(choices),
    { signal, onProgress, onWarning },
  );
}
