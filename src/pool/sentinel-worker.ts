// The sentinel: a process that waits for damarena to end, however it does, and then ends the
// engines that are left. Its input is a `ChildNews` on each line.

import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import type { ChildNews } from "./children.js";
import { killGroup } from "./process-group.js";

const running = new Map<number, string | undefined>();
for await (const line of createInterface({ input: process.stdin })) {
  const { pid, started, folder }: ChildNews = JSON.parse(line);
  if (started) running.set(pid, folder);
  else running.delete(pid);
}
for (const [pid, folder] of running) {
  killGroup(pid);
  if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
}
