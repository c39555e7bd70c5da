// Makes sure that no engine process outlives damarena. Each thread ends its own engines, but a
// thread or the whole process may die first. So the main thread keeps a list of all engine
// processes, and sends it to a "reaper" process, which kills them when damarena exits.

import { spawn, type ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, threadId } from "node:worker_threads";
import { removeScratch } from "../busy-files.js";
import { packageFile } from "../package.js";
import { MARK_PREFIX } from "./marked-processes.js";
import { killGroup } from "./process-group.js";

export interface ChildEvent {
  readonly pid: number;
  readonly started: boolean;
  /** A temporary folder to remove when the process ends. */
  readonly folder?: string;
  /** A marker in the process's environment, by which its descendants can be found. */
  readonly mark?: string;
  readonly thread: number;
}

const POLL_MS = 5;

const running = new Map<number, ChildEvent>();
let reaper: ChildProcess | undefined;
let guards = 0;
let inPool = false;

export function reportChildrenToPool(): void {
  inPool = !isMainThread;
}

export function noteChild(event: ChildEvent): void {
  if (event.started) running.set(event.pid, event);
  else running.delete(event.pid);
  reaper?.stdin?.write(`${JSON.stringify(event)}\n`);
}

export function announceChild(event: Omit<ChildEvent, "thread">): void {
  const childEvent = { ...event, thread: threadId };
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a thread's port has no origin
  if (inPool) parentPort?.postMessage({ childEvent });
  else noteChild(childEvent);
}

function childrenOf(threads: ReadonlySet<number>): ChildEvent[] {
  return [...running.values()].filter(({ thread }) => threads.has(thread));
}

/** Gives these threads `graceMs` to end their child processes, then kills any that remain. */
export async function endChildrenOf(threads: ReadonlySet<number>, graceMs: number): Promise<void> {
  for (
    let waitedMs = 0;
    waitedMs < graceMs && childrenOf(threads).length > 0;
    waitedMs += POLL_MS
  ) {
    await sleep(POLL_MS);
  }
  for (const child of childrenOf(threads)) {
    killGroup(child.pid);
    if (child.folder !== undefined) removeScratch(child.folder);
    noteChild({ ...child, started: false });
  }
}

/**
 * Starts the process that kills leftover engines. A failure is ignored, because that process is
 * needed only if damarena is killed.
 */
function startReaper(): ChildProcess | undefined {
  const file = packageFile("dist/system/pool/reaper-worker.js");
  try {
    const child = spawn(process.execPath, [file, MARK_PREFIX], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
      windowsHide: true,
    });
    child.on("error", () => {}).stdin?.on("error", () => {});
    return child;
  } catch {
    // Node throws some rare spawn errors, and reports the others as events.
    return undefined;
  }
}

async function dismiss(child: ChildProcess | undefined): Promise<void> {
  if (child?.pid === undefined || (child.exitCode ?? child.signalCode) !== null) return;
  const gone = new Promise((resolve) => child.once("exit", resolve));
  child.stdin?.end("\n");
  await gone;
}

export async function guardingChildren<T>(work: () => Promise<T>): Promise<T> {
  guards++;
  const started = (reaper ??= startReaper());
  try {
    return await work();
  } finally {
    if (--guards === 0) {
      reaper = undefined;
      await dismiss(started);
    }
  }
}
