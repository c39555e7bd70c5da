// What all the commands that play have in common: progress, Ctrl-C, and the closing report.

import type { Report } from "../arena/report.js";
import type { RunHooks } from "../arena/session.js";
import { EXIT, type Answer } from "./command.js";
import { interruption } from "./interrupt.js";
import { StatusArea } from "./status-area.js";
import { progressLines } from "./text/progress.js";
import { reportText, runHeading } from "./text/report.js";
import { verdictStatus } from "./verdict-status.js";

export async function play(
  start: (hooks: RunHooks) => Promise<Report>,
  byVerdict: boolean,
): Promise<Answer> {
  const area = new StatusArea();
  let announced = false;
  const report = await start({
    signal: interruption(),
    onWarning: (message) => area.warn(message),
    onProgress: (progress) => {
      if (!announced) area.say(runHeading(progress.report).join(": "));
      announced = true;
      area.update(() => progressLines(progress, area.live));
    },
  }).finally(() => area.clear());

  const answer = { data: report, text: `\n${reportText(report)}` };
  if (report.status === "finished")
    return { ...answer, status: byVerdict ? verdictStatus(report) : EXIT.done };
  if (report.status === "interrupted") return { ...answer, status: EXIT.interrupted };
  area.say(`damarena: ${report.error}`);
  return { ...answer, status: EXIT.failed };
}
