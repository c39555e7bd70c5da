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
  /** Only this player's pairings. */
  readonly engine?: string;
  /** Only the pairings against this player. */
  readonly opponent?: string;
  /** A file for the turning points, as a suite for `damarena problems test`. */
  readonly out?: string;
  /** Replace that file if it exists. */
  readonly force?: boolean;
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
  force: truth.default(false),
  ...EXPLAIN_SETTINGS,
  signal: SIGNAL,
});

/** Says where and why a run's games were lost, from what is stored with them. */
export async function explainRun(options: ExplainOptions = {}): Promise<ExplainReport> {
  const { db, run, out, force, ...request } = read(OPTIONS, options);
  request.signal?.throwIfAborted();
  const output = out === undefined ? out : checkedOutput({ file: out, force, forceName: "force" });
  return withStore(db, "read", async (store) => {
    const explanation = await explain(store, findRun(store, run), request);
    return { ...explanation, ...(await writeSuite(explanation, output)) };
  });
}
