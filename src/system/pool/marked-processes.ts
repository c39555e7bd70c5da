// A process that starts its own session leaves its engine's process group, but keeps its
// environment. So each engine gets a marker variable, by which all its descendants can be found on
// Linux.

import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";

export const MARK_VARIABLE = "DAMARENA_ENGINE_MARK";

/** A process may start another just before it is killed, so the search is repeated. */
const SWEEPS = 5;

function markOf(pid: string): string | undefined {
  const variables = readFileSync(`/proc/${pid}/environ`, "latin1").split("\0");
  return variables.find((each) => each.startsWith(`${MARK_VARIABLE}=`))?.split("=")[1];
}

/** The first Windows program starts wine's server and services, which all later ones share. */
function isWine(pid: string): boolean {
  return basename(readlinkSync(`/proc/${pid}/exe`)).startsWith("wine");
}

function killIfMarked(pid: string, marks: ReadonlySet<string>): boolean {
  try {
    return marks.has(markOf(pid) ?? "") && !isWine(pid) && process.kill(Number(pid), "SIGKILL");
  } catch {
    // The process has ended, or belongs to another user.
    return false;
  }
}

export function killMarked(marks: ReadonlySet<string>): void {
  if (process.platform !== "linux" || marks.size === 0) return;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
    if (pids.filter((pid) => killIfMarked(pid, marks)).length === 0) return;
  }
}
