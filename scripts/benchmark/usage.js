// Loaded into a measured process, to report what it used. Its child processes are not included.

import { readFileSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

/** On Linux, `maxRSS` is at least the size of the parent process, but `VmHWM` is not. */
function usage() {
  if (process.platform !== "linux") return process.resourceUsage();
  const kilobytes = /^VmHWM:\s*(\d+)/m.exec(readFileSync("/proc/self/status", "utf8"))?.[1];
  return { ...process.resourceUsage(), maxRSS: Number(kilobytes) };
}

const file = process.env["BENCHMARK_USAGE"];
if (isMainThread && file !== undefined) {
  process.on("exit", () => writeFileSync(file, JSON.stringify(usage())));
}
