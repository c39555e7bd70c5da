// Playing the stages of a run file in the terminal.

import { chooseExecutor } from "../../cluster/choose-executor.js";
import type { Report } from "../../results/report.js";
import { OUTCOME_WORDS, STATUS_WORDS } from "../../results/wording/verdict.js";
import type { SessionChoices } from "../../run/run-options.js";
import { playStages } from "../../run/stages/play-stages.js";
import { keepingRuns } from "../../run/stages/start-or-resume.js";
import type { StagePlan } from "../../store/settings.js";
import type { Answer } from "../command.js";
import { closingAnswer, watched } from "./play.js";
import { columns, type Cell } from "../text/table.js";

function stageRow(report: Report | undefined, index: number): Cell[] {
  const stage = `Stage ${index + 1}`;
  if (report === undefined) return [stage, "", "not played"];
  const { run, status, outcome } = report;
  const decided = status === "finished" && outcome !== null;
  return [stage, `run ${run}`, decided ? OUTCOME_WORDS[outcome] : STATUS_WORDS[status]];
}

/** The answer is that of the last stage that was reached, with a line for each. */
export async function stagesAnswer(
  plan: StagePlan,
  db: string,
  choices: SessionChoices,
  byVerdict: boolean,
): Promise<Answer> {
  const location = { ...choices, db };
  const executor = chooseExecutor(choices);
  const reports = await watched(location, (hooks) =>
    keepingRuns({ db, choices, executor, hooks }, (session) => playStages(plan, session)),
  );
  const last = reports.at(-1);
  if (last === undefined) throw new TypeError("a plan has no stages");
  const answer = closingAnswer(last, byVerdict, location);
  const rows = plan.stages.map((_, index) => stageRow(reports[index], index));
  return {
    ...answer,
    data: { ...last, stages: reports.map(({ run, outcome }) => ({ run, outcome })) },
    text: `${answer.text}\n\n${columns(rows, "l").join("\n")}`,
  };
}
