// The sentinel: a process that waits for damarena to end, however it does, and then ends the
// engines that are left. Its input is a `ChildNews` on each line.

import { createInterface } from "node:readline";
import { removeScratch } from "../busy-files.js";
import type { ChildNews } from "./children.js";
import { killMarked } from "./marked-processes.js";
import { killGroup } from "./process-group.js";

/** Engines may be restarted for each game, so one search for their leavings serves many. */
const SWEEP_MS = 2000;

const running = new Map<number, ChildNews>();
const endedMarks = new Set<string>();

function sweep(): void {
  killMarked(endedMarks);
  endedMarks.clear();
}

function noteEnded(child: ChildNews | undefined): void {
  if (child?.mark !== undefined) endedMarks.add(child.mark);
}

setInterval(sweep, SWEEP_MS).unref();
for await (const line of createInterface({ input: process.stdin })) {
  const news: ChildNews = JSON.parse(line);
  noteEnded(running.get(news.pid));
  if (news.started) running.set(news.pid, news);
  else running.delete(news.pid);
}
for (const child of running.values()) {
  killGroup(child.pid);
  noteEnded(child);
}
sweep();
for (const { folder } of running.values()) if (folder !== undefined) removeScratch(folder);
