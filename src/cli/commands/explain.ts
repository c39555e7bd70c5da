import { EXPLAIN_SETTINGS, explainRun } from "../../analysis/explain/explain-run.js";
import type { Explanation, PairingExplanation } from "../../analysis/explain/explanation.js";
import { writeSuite } from "../../analysis/explain/suite.js";
import {
  headline,
  overview,
  pairingTables,
  pairingTitle,
  scoreRemark,
} from "../../analysis/explain/wording.js";
import { setting } from "../../input/setting.js";
import { text } from "../../input/values.js";
import { counted } from "../../results/wording/numbers.js";
import { findRun } from "../../store/runs.js";
import { hint } from "../../system/hints.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { FORCE_FLAG, outputOf } from "../output.js";
import { printable } from "../text/line.js";
import { blocks, columns, paragraph } from "../text/table.js";

/** If a run has more pairings than this, each pairing is summarised in one line. */
const MAX_IN_FULL = 3;
const MAX_LINES = 50;

function pairingText(pairing: PairingExplanation, { rules }: Explanation): string {
  return blocks(
    [printable(pairingTitle(pairing)), ...paragraph(scoreRemark(pairing))],
    ...pairingTables(pairing, rules, "listed").map(({ title, rows, align }) => [
      printable(title),
      ...columns(rows, align).map((line) => `  ${line}`),
    ]),
  );
}

function details(explanation: Explanation, db: string): string[][] {
  const { run, pairings, findings } = explanation;
  const example = pairings.find(({ number }) => number === findings[0]?.pairing) ?? pairings[0];
  if (example === undefined || pairings.length <= MAX_IN_FULL)
    return pairings.map((pairing) => [pairingText(pairing, explanation)]);
  const more =
    pairings.length > MAX_LINES
      ? `These are ${MAX_LINES} of ${counted(pairings.length, "pairing")}. `
      : "";
  const how = hint(["explain", run], { engine: example.first, opponent: example.second, db });
  return [
    columns(overview(pairings.slice(0, MAX_LINES)), "lr"),
    paragraph(`${more}For one pairing in full: ${how}`),
  ];
}

function suiteRemark({ pairings }: Explanation, problems: number, file: string): string {
  if (problems === 0)
    return `There is no turning point with a choice of moves, so ${file} was not written.`;
  const variant = pairings.flatMap(({ turningPoints }) => turningPoints)[0]?.variant;
  const how = hint(["problems", "test"], { file, variant: variant !== "international" && variant });
  return `Wrote ${counted(problems, "turning point")} to ${file}. To try an engine on them: ${how}`;
}

const SETTINGS = {
  ...EXPLAIN_SETTINGS,
  out: setting(text, {
    value: "FILE",
    about: 'write the turning points (where games were decided) as a file for "problems test"',
  }),
};
const { resign, draw, ...others } = SETTINGS;

export const command: Command = {
  operands: "[RUN]",
  flags: {
    Explanation: { ...others, ...FORCE_FLAG, ...DATABASE_FLAG },
    "Adjudication to try (the values shown by default)": { resign, draw },
  },
  examples: [
    ["explain", "why the games of the latest run were lost"],
    ["explain 12 --out turns.pdn", "also save the positions in which the games were decided"],
    [
      "explain 12 --resign score=200",
      "how much time earlier resignation would save, and which results it would change",
    ],
  ],
  run: (call) => {
    const { out, ...request } = readFlags(SETTINGS, call);
    const output = outputOf(call, out);
    return withDatabase(call, "read", async (store) => {
      const explanation = await explainRun(store, findRun(store, call.operands[0]), request);
      const suite = await writeSuite(explanation, output);
      const { findings, remark } = headline(explanation);
      return {
        data: { ...explanation, ...suite },
        text: blocks(
          [`Run ${explanation.run}, ${counted(explanation.games, "game")}`],
          ...findings.map((finding) => paragraph(finding.text, "caution")),
          paragraph(remark),
          ...details(explanation, store.file),
          out === undefined ? [] : paragraph(suiteRemark(explanation, suite.problems, out)),
        ),
      };
    });
  },
};
