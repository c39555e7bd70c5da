import { checkFiles, importGames, type ImportReport } from "../../archive/import.js";
import { doubtText, faultText, PDN_FILE_SETTINGS } from "../../archive/pdn-file.js";
import { counted, duration, whole } from "../../results/wording/numbers.js";
import { RECORD_SETTINGS } from "../../run/run-settings.js";
import { InputError } from "../../system/errors.js";
import { EXIT, type Command } from "../command.js";
import { DATABASE_FLAG, withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { sayError, showProgress, warn } from "../status-area.js";
import { paint, printable } from "../text/line.js";
import { blocks } from "../text/table.js";

const SETTINGS = { ...PDN_FILE_SETTINGS, name: RECORD_SETTINGS.name, note: RECORD_SETTINGS.note };

function summary({ run, imported, duplicates, rejected, seconds, status }: ImportReport): string {
  const where = run === null ? "" : ` as run ${run}`;
  const parts = [
    `Imported ${counted(imported, "game")}${where} in ${duration(seconds)}`,
    ...(duplicates > 0 ? [`${whole(duplicates)} already there`] : []),
    ...(rejected.length > 0 ? [`${whole(rejected.length)} rejected`] : []),
    ...(status === "interrupted" ? ["import the files again to add the rest"] : []),
  ];
  return `${parts.join("; ")}.`;
}

export const command: Command = {
  operands: "FILE...",
  flags: { Import: { ...SETTINGS, ...DATABASE_FLAG } },
  examples: [["import club.pdn archive.pdn.gz --name club", "store two files as one run"]],
  run: async (call) => {
    const settings = readFlags(SETTINGS, call);
    checkFiles(call.operands);
    const report = await withDatabase(call, "create", (store) =>
      importGames(store, {
        ...settings,
        files: call.operands,
        signal: interruption(),
        onWarning: warn,
        onProgress: ({ imported }) => showProgress(() => [`${counted(imported, "game")} imported`]),
      }),
    );

    const { imported, duplicates, rejected, doubtful, unreadable, status } = report;
    if (imported + duplicates + rejected.length === 0 && unreadable.length > 0) {
      throw new InputError(unreadable.join("; "));
    }
    for (const message of unreadable) sayError(printable(message));
    const doubts = doubtful.map((doubt) => paint(doubtText(doubt), "caution"));
    const faults = rejected.map((fault) => paint(faultText(fault), "bad"));
    const finished = unreadable.length > 0 ? EXIT.badInput : EXIT.done;
    return {
      data: report,
      text: blocks([...faults, ...doubts], [summary(report)]),
      status: status === "interrupted" ? EXIT.interrupted : finished,
    };
  },
};
