import { setting, toggle } from "../../input/setting.js";
import { anyText, oneOf } from "../../input/values.js";
import { storedReport } from "../../results/report.js";
import { fixed, whole } from "../../results/wording/numbers.js";
import { TOURNAMENT_SETTINGS } from "../../run/run-settings.js";
import type { TieBreak } from "../../stats/tie-breaks.js";
import { findRun, type Run } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import { stepsOf } from "../../store/steps.js";
import type { Store } from "../../store/store.js";
import { checkpointsOf } from "../../store/tallies.js";
import { InputError } from "../../system/errors.js";
import { checkedOutput, writeText } from "../../system/output-file.js";
import { STANDARD_STREAM } from "../../system/standard-stream.js";
import { explanationView } from "../../web/explanation-view.js";
import { isPageOf, reportPage } from "../../web/page.js";
import { PublicStore } from "../../web/public/store.js";
import { runView } from "../../web/run-view.js";
import { tuningFigures } from "../../web/tuning-view.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, withDatabase } from "../database.js";
import { readFlags, refuseUnused, warnOfUnused } from "../flags.js";
import { FORCE_FLAG } from "../output.js";
import { checkExitVerdict, VERDICT_FLAG } from "../playing/verdict-status.js";
import { reportText } from "../text/report.js";
import { standingsCsv } from "../text/standings.js";
import { blocks, columns } from "../text/table.js";

const MAX_STEPS_SHOWN = 50;

const SETTINGS = {
  history: toggle(
    "also show how the results and the LLR, or the tuned values, changed during the run",
  ),
  html: setting(anyText, {
    value: "[FILE]",
    prints: true,
    bare: true,
    about: "write one self-contained page with the plots; run-N.html by default",
  }),
  ...FORCE_FLAG,
  format: setting(oneOf("format", ["text", "csv"]), {
    value: "NAME",
    about: "the output format: text, or csv for the standings only",
    default: "text",
  }),
  tieBreaks: TOURNAMENT_SETTINGS.tieBreaks,
};

function withTieBreaks(run: Run, tieBreaks: readonly TieBreak[] | undefined): Run {
  const { settings } = run;
  return tieBreaks !== undefined && isPlayed(settings)
    ? { ...run, settings: { ...settings, tieBreaks } }
    : run;
}

function historyOf(store: Store, { id, settings }: Run): { data: object; lines: string[] } {
  const history = checkpointsOf(store, id);
  const data = { history, steps: stepsOf(store, id) };
  const steps = stepsOf(store, id, MAX_STEPS_SHOWN);
  if (steps[0] !== undefined) {
    const rows = steps.map(({ step, figures }) => [
      whole(step),
      ...Object.values(figures).map((value) => value.toPrecision(6)),
    ]);
    const unit = isPlayed(settings) ? "Pairs" : "Epoch";
    return { data, lines: columns([[unit, ...Object.keys(steps[0].figures)], ...rows], "r") };
  }
  if (history.length === 0) return { data, lines: ["This run has no history yet."] };
  const rows = history.map(({ pairing, pairs, pentanomial, llr }) => [
    String(pairing + 1),
    whole(pairs),
    fixed(llr, 2),
    ...pentanomial.map(whole),
  ]);
  return {
    data,
    lines: columns([["Pairing", "Pairs", "LLR", "0", "1/2", "1", "3/2", "2"], ...rows], "r"),
  };
}

export const command: Command = {
  operands: "[RUN]",
  flags: { Report: { ...SETTINGS, ...VERDICT_FLAG, ...DATABASE_FLAG } },
  examples: [
    ["report", "the latest run, even while it is being played"],
    ["report 12 --json", "run 12, for a script"],
    ["report 12 --html test.html", "run 12, to send to someone"],
  ],
  run: (call) => {
    const flags = readFlags(SETTINGS, call);
    if (call.json) warnOfUnused(call, ["format"], "with --json");
    else if (flags.format === "csv") refuseUnused(call, ["html", "history"], "with --format csv");
    if (flags.html && flags.html !== STANDARD_STREAM && !/\.html?$/i.test(flags.html))
      throw new InputError("--html: name a file that ends in .html; the run goes before the flag");
    if (flags.html !== undefined && !call.json)
      warnOfUnused(call, ["history"], "with --html, which always has the plots");
    if (flags.html === undefined) warnOfUnused(call, ["force"], "without --html");
    return withDatabase(call, "read", async (store) => {
      const publicStore = new PublicStore(store);
      const publicRun = (id: number): Run =>
        withTieBreaks(findRun(publicStore, id), flags.tieBreaks);
      const { report, tuning, history, view } = store.snapshot(() => {
        const run = withTieBreaks(findRun(store, call.operands[0]), flags.tieBreaks);
        const stored = storedReport(store, run);
        return {
          report: stored,
          tuning: tuningFigures(store, stored),
          history: flags.history ? historyOf(store, run) : undefined,
          view:
            flags.html === undefined ? undefined : runView(publicStore, publicRun(run.id), null),
        };
      });
      const hasSprt = report.pairings.some(({ sprt }) => sprt !== null);
      checkExitVerdict(call, hasSprt);
      const answer = { data: { ...report, ...history?.data }, outcome: report.outcome };
      if (flags.format === "csv" && !call.json) return { ...answer, text: standingsCsv(report) };
      if (view === undefined) {
        const text = reportText(report, { db: store.file }, tuning);
        return { ...answer, text: blocks([text], history?.lines ?? []) };
      }

      const file = flags.html || `run-${report.run}.html`;
      const output = checkedOutput({
        file,
        force: flags.force || isPageOf(file, report, "report"),
      });
      const explanation = await explanationView(publicStore, publicRun(report.run));
      await writeText(output, [reportPage({ ...view, explanation })]);
      return { ...answer, data: { ...answer.data, file }, text: `Wrote ${file}.` };
    });
  },
};
