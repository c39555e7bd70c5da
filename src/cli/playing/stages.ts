// Formats the result of a run file with stages: the last stage's report, and a line per stage.

import type { StagesSpec } from "../../jobs/kinds/stages.js";
import type { StagesReport } from "../../results/job-results.js";
import { OUTCOME_WORDS, STATUS_WORDS } from "../../results/wording/verdict.js";
import { columns, type Cell } from "../text/table.js";
import { closingAnswer, type JobAnswer } from "./play.js";

function stageRow(last: StagesReport, index: number): Cell[] {
  const [stage, played] = [`Stage ${index + 1}`, last.stages[index]];
  if (played === undefined) return [stage, "", "not played"];
  const { run, outcome } = played;
  const status = run === last.run ? last.status : "finished";
  const decided = status === "finished" && outcome !== null;
  return [stage, `run ${run}`, decided ? OUTCOME_WORDS[outcome] : STATUS_WORDS[status]];
}

export const STAGES_ANSWER: JobAnswer<StagesSpec, StagesReport> = {
  hasTest: ({ stages }) => stages.at(-1)?.choices["sprt"] !== undefined,
  answer(last, location, { stages }) {
    const answer = closingAnswer(last, location);
    const rows = stages.map((_, index) => stageRow(last, index));
    return { ...answer, text: `${answer.text}\n\n${columns(rows, "l").join("\n")}` };
  },
};
