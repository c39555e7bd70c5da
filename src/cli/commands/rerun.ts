import { withReadableTail } from "../../engines/stderr-tail.js";
import { counted } from "../../input/phrases.js";
import { setting, toggle } from "../../input/setting.js";
import { text } from "../../input/values.js";
import { replayCommands, type RerunEngine } from "../../run/rerun/engine-input.js";
import { endText, rerun, type GameEnd, type RerunReport } from "../../run/rerun/rerun.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, withDatabase } from "../database.js";
import { readFlags, warnOfUnused } from "../flags.js";
import { warn } from "../status-area.js";
import { printable } from "../text/line.js";
import { blocks, paragraph } from "../text/table.js";

const SETTINGS = {
  out: setting(text, {
    value: "FOLDER",
    about: "write each external engine's input there, and print the command that runs it",
  }),
  force: toggle("replace the files if they exist"),
};

const CAUSES = {
  clock:
    "A difference is to be expected on a clock. The engines were given the stored times, but how far they search in a given time varies.",
  threads:
    "A difference is to be expected, because an engine ponders or searches on several threads.",
  none: "With these limits the game should repeat. An engine may use randomness or time of its own, read uninitialised memory, or keep state from its earlier games.",
};

function endLine(label: string, end: GameEnd): string {
  const detail = end.detail === null ? "" : `: ${withReadableTail(end.detail)}`;
  return printable(`${label} ${endText(end)} after ${counted(end.plies, "ply")}${detail}`);
}

function comparisonLines(report: RerunReport): string[] {
  const { game, white, black, firstDifference, difference, mayDiffer, stored, now } = report;
  const heading = printable(`Game ${game}, ${white} vs ${black},`);
  if (difference === null)
    return [`${heading} went the same way.`, endLine("It ended", now ?? stored)];
  const wentOn = now !== null && now.plies > (firstDifference ?? 0);
  return [
    `${heading} first differed at ply ${firstDifference}: ${difference.now} in place of ${difference.stored}.`,
    ...paragraph(CAUSES[mayDiffer ?? "none"]),
    "",
    endLine("The stored game ended", stored),
    now === null
      ? "The rerun did not reach that ending."
      : endLine(
          wentOn ? "The rerun went on with the stored moves, and ended" : "The rerun ended",
          now,
        ),
  ];
}

function inputLines(engine: RerunEngine): string[] {
  if (engine.input === null) return [];
  const who = printable(`${engine.name} (${engine.colour})`);
  const commands = replayCommands(engine);
  if (commands === undefined)
    return [
      `The messages to ${who} are in ${engine.input}. It does not read them from standard input.`,
    ];
  return [
    `To run ${who} on its input:`,
    `  ${commands.atOnce}`,
    "If it reads input while it searches, this sends each line only when the search has ended:",
    `  ${commands.paced}`,
  ];
}

export const command: Command = {
  operands: "GAME|RUN",
  flags: { Rerun: { ...SETTINGS, ...DATABASE_FLAG } },
  examples: [
    ["rerun 4/0/17", "play game 17 of pairing 0 in run 4 again, and compare it"],
    ["rerun 4 --out debug", "the first forfeit of run 4, with each engine's input for a debugger"],
  ],
  run: async (call) => {
    const { out: folder, force } = readFlags(SETTINGS, call);
    if (folder === undefined) warnOfUnused(call, ["force"], "without --out");
    const out = folder === undefined ? undefined : { folder, force };
    const data = await withDatabase(call, "read", (store) =>
      rerun(store, call.operands[0] ?? "", out, { onWarning: warn }),
    );
    if (data.engines.length === 0) warnOfUnused(call, ["out"], "with only built-in engines");
    return { data, text: blocks(comparisonLines(data), ...data.engines.map(inputLines)) };
  },
};
