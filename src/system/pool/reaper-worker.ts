// The reaper is a process that waits for damarena to exit, for any reason, and then kills the
// remaining engines. It reads one `ChildEvent` on each line of its input. An empty line means that
// damarena has finished with its engines in the normal way.

import { createInterface } from "node:readline";
import { removeScratch } from "../busy-files.js";
import type { ChildEvent } from "./children.js";
import { killMarked } from "./marked-processes.js";
import { killGroup } from "./process-group.js";

/** How often to search for processes left by closed engines. Once per game would be too slow. */
const SWEEP_MS = 2000;

const running = new Map<number, ChildEvent>();
const endedMarks = new Set<string>();

function sweep(): void {
  killMarked(endedMarks);
  endedMarks.clear();
}

function noteEnded(child: ChildEvent | undefined): void {
  if (child?.mark !== undefined) endedMarks.add(child.mark);
}

setInterval(sweep, SWEEP_MS).unref();
let wasKilled = true;
for await (const line of createInterface({ input: process.stdin })) {
  if (line === "") {
    wasKilled = false;
    continue;
  }
  const event: ChildEvent = JSON.parse(line);
  noteEnded(running.get(event.pid));
  if (event.started) running.set(event.pid, event);
  else running.delete(event.pid);
}
for (const child of running.values()) {
  killGroup(child.pid);
  noteEnded(child);
}
// damarena may have been killed after it started a process, but before it could report that here.
const [, , markPrefix] = process.argv;
if (wasKilled && markPrefix !== undefined) endedMarks.add(markPrefix);
sweep();
for (const { folder } of running.values()) if (folder !== undefined) removeScratch(folder);
