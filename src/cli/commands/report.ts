import { storedReport } from "../../arena/report.js";
import { findRun } from "../../store/runs.js";
import { checkpointsOf } from "../../store/tallies.js";
import { EXIT, type Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";
import { fixed, whole } from "../text/numbers.js";
import { reportText } from "../text/report.js";
import { blocks, columns } from "../text/table.js";
import { followsVerdict, VERDICT_FLAG, verdictStatus } from "../verdict-status.js";

export const command: Command = {
  operands: "[RUN]",
  flags: {
    Report: {
      history: { about: "also show how the counts and the LLR developed" },
      ...VERDICT_FLAG,
      ...DATABASE_FLAG,
    },
  },
  examples: [
    ["report", "the latest run, even while it is being played"],
    ["report 12 --json", "run 12, for a script"],
  ],
  run: (call) =>
    withDatabase(call, "read", (store) =>
      store.snapshot(() => {
        const run = findRun(store, call.operands[0]);
        const report = storedReport(store, run);
        const byVerdict = followsVerdict(
          call,
          report.pairings.some(({ sprt }) => sprt !== null),
        );
        const status = byVerdict ? verdictStatus(report) : EXIT.done;
        if (call.flags["history"] !== true)
          return { data: report, text: reportText(report), status };

        const history = checkpointsOf(store, run.id);
        const rows = history.map(({ pairing, pairs, pentanomial, llr }) => [
          String(pairing + 1),
          whole(pairs),
          fixed(llr, 2),
          ...pentanomial.map(whole),
        ]);
        const table = columns(
          [["Pairing", "Pairs", "LLR", "0", "1/2", "1", "3/2", "2"], ...rows],
          "r",
        );
        return { data: { ...report, history }, text: blocks([reportText(report)], table), status };
      }),
    ),
};
