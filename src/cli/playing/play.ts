// Code shared by the commands that play games: progress, Ctrl-C, and the final report.

import type { Report } from "../../results/report.js";
import { runHeading } from "../../results/wording/run.js";
import { spsaForecast } from "../../results/wording/spsa.js";
import type { RunHooks } from "../../run/hooks.js";
import type { RunLocation } from "../../system/hints.js";
import { EXIT, type Answer } from "../command.js";
import { interruption } from "../interrupt.js";
import { StatusArea } from "../status-area.js";
import { printable } from "../text/printable.js";
import { progressLines } from "../text/progress.js";
import { reportText } from "../text/report.js";
import { verdictStatus } from "./verdict-status.js";

/** How the terminal presents one kind of job. */
export interface JobAnswer<Spec, Result> {
  /** Whether the job ends in an SPRT, for `--exit-verdict`. By default its run is checked. */
  hasTest?(spec: Spec): boolean;
  answer(result: Result, byVerdict: boolean, location: RunLocation, spec: Spec): Answer;
}

function announce(area: StatusArea, report: Report): void {
  area.say(runHeading(report).join(": "));
  const forecast = spsaForecast(report);
  if (forecast !== undefined) area.say(forecast.text, forecast.tone);
}

/** Shows the progress of each run that `start` plays. */
export function watched<T>(
  { queue }: RunLocation,
  start: (hooks: RunHooks) => Promise<T>,
): Promise<T> {
  const area = new StatusArea();
  let announced: number | undefined;
  return start({
    signal: interruption(),
    onWarning: (message) => area.warn(message),
    onNotice: (line) => area.say(line),
    onStatus: (line) => area.update(() => [line]),
    onProgress: (progress) => {
      if (announced !== progress.run) announce(area, progress.report);
      announced = progress.run;
      area.update(() => progressLines(progress, area.live, queue));
    },
  }).finally(() => area.clear());
}

export function closingAnswer(report: Report, byVerdict: boolean, location: RunLocation): Answer {
  const answer = { data: report, text: `\n${reportText(report, location)}` };
  if (report.status === "finished")
    return { ...answer, status: byVerdict ? verdictStatus(report) : EXIT.done };
  if (report.status === "interrupted") return { ...answer, status: EXIT.interrupted };
  new StatusArea().error(printable(String(report.error)));
  return { ...answer, status: EXIT.failed };
}
