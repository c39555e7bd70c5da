// Describes one of a lab's tests in the terminal.

import { shortIdentity } from "../../engines/player.js";
import type { StageView, TestDetails } from "../../lab/views.js";
import { byWhom, stateWords } from "../../lab/wording.js";
import { OUTCOME_WORDS } from "../../results/wording/verdict.js";
import { paint, printable } from "../text/line.js";
import { columns, type Cell } from "../text/table.js";
import { titleOf } from "./to-lab.js";

export function commitLines({ commits }: TestDetails): string[] {
  const rows = commits.map(({ engine, revision, commit, subject }) => [
    `  ${engine}`,
    revision,
    shortIdentity(commit),
    subject,
  ]);
  return columns(rows, "l");
}

function stageRow(
  { conditions, run, score, elo, summary, outcome }: StageView,
  index: number,
): Cell[] {
  const stage = [`Stage ${index + 1}`, conditions];
  if (run === null) return [...stage, "not played"];
  const verdict = outcome === null ? "" : OUTCOME_WORDS[outcome];
  return [
    ...stage,
    `run ${run}`,
    score ?? summary ?? "",
    elo === null ? "" : `Elo ${elo}`,
    verdict,
  ];
}

export function stageLines({ stages }: TestDetails): string[] {
  return columns(stages.map(stageRow), "l");
}

/** The test's state, followed by `remark` if there is one, and then the test's conclusion. */
export function stateLines(test: TestDetails, remark: string): string[] {
  const { text, tone } = stateWords(test);
  return [
    `${titleOf(test)}: ${paint(text, tone)}${byWhom(test, printable)}${remark === "" ? "" : `; ${remark}`}.`,
    ...(test.conclusion ? [printable(test.conclusion)] : []),
  ];
}
