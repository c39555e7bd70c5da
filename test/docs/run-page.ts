// Follows a page from top to bottom, and reports where it differs from what really happens.

import { setTimeout as sleep } from "node:timers/promises";
import { compareOutput, OMISSION } from "./output.js";
import { openSession } from "./session.js";
import { stepsOf, type CommandStep, type Step } from "./steps.js";

const SERVER = /\s&(\s+#.*)?$/;
/** A server that has printed something else and then stays silent for so long has failed. */
const SILENCE_MS = { checking: 60_000, updating: 5000 };
/** The status of a program whose reader has left, as in `git log | head -1`, and of one ended by `kill`. */
const [BROKEN_PIPE, TERMINATED] = [141, 143];
const INTERRUPTED = 130;

/** A command may fail if the page shows its error message, or goes on to print its status. */
function statusIsExpected(status: number, step: Step, next?: Step): boolean {
  if (status === 0 || status === BROKEN_PIPE) return true;
  const showsError = step.shown?.lines.some((line) => line.startsWith("damarena: ")) ?? false;
  return showsError || /^echo .*\$\?/.test(next?.text ?? "");
}

/** Waits until a server has printed the lines shown, has ended, or has fallen silent. */
async function awaitServer(session, { job, output }, { shown }: CommandStep, update: boolean) {
  if (shown === undefined) return "";
  const silenceMs = update ? SILENCE_MS.updating : SILENCE_MS.checking;
  const filling = update && shown.lines.length === 0;
  for (let seen = "", sinceMs = Date.now(); ; await sleep(20)) {
    const ended = (await session.statusOf(job)) !== undefined;
    const now = output();
    if (now !== seen) [seen, sinceMs] = [now, Date.now()];
    if (!filling && compareOutput([...shown.lines, OMISSION], seen).same) return undefined;
    if (ended || Date.now() - sinceMs > silenceMs) return seen;
  }
}

/**
 * Returns the failures, and the text of the page with the real output. With `update`, different
 * output is no failure. An unexpected exit status always is, and ends the page.
 */
export async function runPage(page: string, text: string, { update = false, programs = {} } = {}) {
  const steps = stepsOf(page, text);
  const session = openSession(programs);
  const failures: string[] = [];
  const servers = [];
  const lines: (string | string[])[] = text.split("\n");

  function fail(step: Step, problem: string, details: string) {
    const what = step.kind === "file" ? step.path : `$ ${step.text}`;
    failures.push(`${page}:${step.line}: ${problem}\n${what}\n${details}`);
  }
  function failWithStatus(step: Step, status: number, output: string) {
    fail(step, `unexpected exit status ${status}`, output.replaceAll("\x1e", ""));
  }
  function compare(step: CommandStep, output: string) {
    const { line, indent, lines: shown } = step.shown;
    const { same, diff, updated } = compareOutput(shown, output);
    if (same) return;
    if (!update) fail(step, "the output differs (- shown, + printed)", diff);
    // The command's last line takes the new output, so that all other lines keep their numbers.
    lines[line - 2] = [lines[line - 2], ...updated.map((each) => each && indent + each)];
    for (const offset of shown.keys()) lines[line - 1 + offset] = [];
  }

  for (const [index, step] of steps.entries()) {
    const started =
      step.kind === "file" ? session.write(step.path, step.text) : session.run(step.text);
    const result = await started.catch((error) => {
      throw new Error(`${page}:${step.line}: ${error.message}`);
    });
    if (!statusIsExpected(result.status, step, steps[index + 1])) {
      failWithStatus(step, result.status, result.output());
      break;
    }
    if (step.kind === "file") continue;
    const isServer = SERVER.test(step.text);
    if (isServer) servers.push({ step, ...result });
    const output = isServer ? await awaitServer(session, result, step, update) : result.output();
    if (step.shown && output !== undefined) compare(step, output);
  }
  for (const { step, job, output } of servers) {
    const status = (await session.statusOf(job)) ?? 0;
    if (![0, INTERRUPTED, TERMINATED].includes(status)) failWithStatus(step, status, output());
  }
  return { failures, updated: lines.flat().join("\n") };
}
