import { EXPLAIN_SETTINGS, explainRun as explain } from "../analysis/explain/explain-run.js";
import type { Explanation } from "../analysis/explain/explanation.js";
import { writeSuite } from "../analysis/explain/suite.js";
import type { DrawRule, ResignRule } from "../game/adjudication.js";
import { fileName, read, table, text, truth } from "../input/values.js";
import { findRun } from "../store/runs.js";
import { withStore } from "../store/store.js";
import { checkedOutput } from "../system/output-file.js";
import type { ReportOptions } from "./database.js";
import { DATABASE, SIGNAL } from "./options.js";

/** The flags of `damarena explain`. */
export interface ExplainOptions extends ReportOptions {
  /** Explain only this player's matches. */
  readonly engine?: string;
  /** Explain only the matches against this player. */
  readonly opponent?: string;
  /**
   * An output file for the turning points, which are the positions where the games were decided. It
   * is a test suite for `damarena problems test`.
   */
  readonly out?: string;
  /** Replace the `out` file if it exists. */
  readonly force?: boolean;
  /** The maximum number of turning points per pairing. By default, 1,000 for the whole run. */
  readonly limit?: number;
  /** Adjudication rules to simulate instead of the default rules. `false` means none. */
  readonly resign?: boolean | Partial<ResignRule>;
  readonly draw?: boolean | Partial<DrawRule>;
  readonly signal?: AbortSignal;
}

export interface ExplainReport extends Explanation {
  /** The path of the written suite, or `null` if none was requested or it had no positions. */
  readonly file: string | null;
  /** The number of positions in the suite. */
  readonly problems: number;
}

const OPTIONS = table({
  db: DATABASE,
  run: text.optional(),
  out: fileName.optional(),
  force: truth.default(false),
  ...EXPLAIN_SETTINGS,
  signal: SIGNAL,
});

/** Explains where and why a run's games were lost, using only the data stored with the games. */
export async function explainRun(options: ExplainOptions = {}): Promise<ExplainReport> {
  const { db, run, out, force, ...request } = read(OPTIONS, options);
  request.signal?.throwIfAborted();
  const output = out === undefined ? out : checkedOutput({ file: out, force, forceName: "force" });
  return withStore(db, "read", async (store) => {
    const explanation = await explain(store, findRun(store, run), request);
    return { ...explanation, ...(await writeSuite(explanation, output)) };
  });
}
