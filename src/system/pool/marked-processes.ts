// Finds an engine's descendant processes on Linux, by a marker variable in their environment. The
// process group is not enough, because a process that starts a new session leaves its group.

import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

export const MARK_VARIABLE = "DAMARENA_ENGINE_MARK";

const inherited = getEnvironmentData(MARK_VARIABLE);
/** The start of every mark that this process makes, on any of its threads. */
export const MARK_PREFIX = typeof inherited === "string" ? inherited : randomUUID();
setEnvironmentData(MARK_VARIABLE, MARK_PREFIX);

export function newMark(): string {
  return `${MARK_PREFIX}/${randomUUID()}`;
}

/**
 * The maximum number of searches for marked processes. One search is not enough, because a process
 * may start a child just before it is killed.
 */
const SWEEPS = 5;

function markOf(pid: string): string | undefined {
  const variables = readFileSync(`/proc/${pid}/environ`, "latin1").split("\0");
  return variables.find((each) => each.startsWith(`${MARK_VARIABLE}=`))?.split("=")[1];
}

/** Detects Wine's own processes, which must not be killed because Windows programs share them. */
function isWine(pid: string): boolean {
  return basename(readlinkSync(`/proc/${pid}/exe`)).startsWith("wine");
}

function killIfMarked(pid: string, marks: ReadonlySet<string>): boolean {
  try {
    const mark = markOf(pid) ?? "";
    const isMarked = marks.has(mark) || marks.has(mark.replace(/\/.*/, ""));
    return isMarked && !isWine(pid) && process.kill(Number(pid), "SIGKILL");
  } catch {
    // The process has ended, or belongs to another user.
    return false;
  }
}

/** Kills every process whose mark, or the prefix of whose mark, is in `marks`. */
export function killMarked(marks: ReadonlySet<string>): void {
  if (process.platform !== "linux" || marks.size === 0) return;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
    if (pids.filter((pid) => killIfMarked(pid, marks)).length === 0) return;
  }
}
