// Pins a thread, and the processes that it starts, to chosen cores. This works only on Linux.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";

/** This path exists only on Linux, and some sandboxes hide it. */
const THIS_THREAD = "/proc/thread-self";

/** The cores that this process may use, or none if threads cannot be pinned here. */
export function pinnableCores(): number[] {
  if (!existsSync(THIS_THREAD) || spawnSync("taskset", ["--version"]).status !== 0) return [];
  const list = /^Cpus_allowed_list:\s*(\S+)/m.exec(readFileSync("/proc/self/status", "utf8"))?.[1];
  return (list?.split(",") ?? []).flatMap((range) => {
    const [first = 0, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

/** Splits the usable cores into groups of `size`. With fewer cores, returns one smaller group. */
export function coreGroups(size: number): number[][] {
  const cores = pinnableCores();
  const length = Math.floor(cores.length / size) || Math.min(cores.length, 1);
  return Array.from({ length }, (_, group) => cores.slice(group * size, (group + 1) * size));
}

export function pinThisThread(cores: readonly number[]): void {
  const thread = basename(readlinkSync(THIS_THREAD));
  const { status, stderr } = spawnSync("taskset", ["--pid", "--cpu-list", cores.join(), thread]);
  if (status !== 0)
    throw new Error(`cannot pin a game to core ${cores.join()}: ${String(stderr).trim()}`);
}
