import { listRuns } from "../../library/database.js";
import type { RunSummary } from "../../results/summary.js";
import { scorePercent } from "../../results/wording/figures.js";
import { localTime, whole } from "../../results/wording/numbers.js";
import { STATUS_WORDS, verdictWords } from "../../results/wording/verdict.js";
import type { Command } from "../command.js";
import { databaseOf } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";
import { columns, type Cell } from "../text/table.js";

function rowOf({
  run,
  started,
  status,
  games,
  score,
  outcome,
  subject,
  name,
  note,
}: RunSummary): Cell[] {
  const { text: verdict = "", tone = "plain" } = verdictWords({ status, outcome }) ?? {};
  const result = `${score === null ? "" : scorePercent(score)} ${verdict}`.trim();
  return [
    String(run),
    localTime(started),
    STATUS_WORDS[status],
    whole(games),
    { text: result, tone },
    subject,
    name ?? "",
    note ?? "",
  ];
}

export const command: Command = {
  operands: "",
  flags: { Database: DATABASE_FLAG },
  examples: [["runs", "every run, the latest last"]],
  run: async (call) => {
    const runs = await listRuns({ db: databaseOf(call) });
    const heading = ["Run", "Started", "Status", "Games", "Result", "Engines", "Name", "Note"];
    const table = columns([heading, ...runs.map(rowOf)], "rllrl").join("\n");
    return {
      data: { runs },
      text: runs.length === 0 ? `No runs yet in ${databaseOf(call)}.` : table,
    };
  },
};
