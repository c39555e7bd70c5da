import { EXPLAIN_SETTINGS, explainRun as explain } from "../analysis/explain/explain-run.js";
import type { Explanation } from "../analysis/explain/explanation.js";
import { writeSuite } from "../analysis/explain/suite.js";
import type { DrawRule, ResignRule } from "../game/adjudication.js";
import { fileName, read, table, text } from "../input/values.js";
import { findRun } from "../store/runs.js";
import { withStore } from "../store/store.js";
import type { ReportOptions } from "./database.js";
import { DATABASE, SIGNAL } from "./options.js";

/** The flags of `damarena explain`. */
export interface ExplainOptions extends ReportOptions {
  /** Only this player's pairings. */
  readonly engine?: string;
  /** Only the pairings against this player. */
  readonly opponent?: string;
  /** A file for the turning points, as a suite for `damarena problems test`. */
  readonly out?: string;
  /** The most turning points of a pairing. By default there are 1,000 in all. */
  readonly limit?: number;
  /** The rules of adjudication to try, in place of the usual ones. `false` tries none. */
  readonly resign?: boolean | Partial<ResignRule>;
  readonly draw?: boolean | Partial<DrawRule>;
  readonly signal?: AbortSignal;
}

export interface ExplainReport extends Explanation {
  /** `null` unless a suite was asked for, and had a position. */
  readonly file: string | null;
  /** The positions in the suite. */
  readonly problems: number;
}

const OPTIONS = table({
  db: DATABASE,
  run: text.optional(),
  out: fileName.optional(),
  ...EXPLAIN_SETTINGS,
  signal: SIGNAL,
});

/** Says where and why a run's games were lost, from what is stored with them. */
export async function explainRun(options: ExplainOptions = {}): Promise<ExplainReport> {
  const { db, run, out, ...request } = read(OPTIONS, options);
  request.signal?.throwIfAborted();
  return withStore(db, "read", async (store) => {
    if (out !== undefined) store.refuseAsOutput(out);
    const explanation = await explain(store, findRun(store, run), request);
    return { ...explanation, ...(await writeSuite(explanation, out)) };
  });
}
