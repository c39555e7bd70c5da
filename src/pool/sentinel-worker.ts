// The sentinel: a process that waits for damarena to end, however it does, and then ends the
// engines that are left. Its input is a `ChildNews` on each line.

import { createInterface } from "node:readline";
import { removeScratch } from "../input/busy-files.js";
import type { ChildNews } from "./children.js";
import { killGroup } from "./process-group.js";

const running = new Map<number, string | undefined>();
for await (const line of createInterface({ input: process.stdin })) {
  const { pid, started, folder }: ChildNews = JSON.parse(line);
  if (started) running.set(pid, folder);
  else running.delete(pid);
}
for (const pid of running.keys()) killGroup(pid);
for (const folder of running.values()) if (folder !== undefined) removeScratch(folder);
