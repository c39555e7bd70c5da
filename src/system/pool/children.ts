// The backstop against stray engines. Each thread ends its own, but a thread can die, and so can the
// whole process. The main thread therefore knows them all, and tells a sentinel.

import { spawn, type ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, threadId } from "node:worker_threads";
import { removeScratch } from "../busy-files.js";
import { packageFile } from "../package.js";
import { killGroup } from "./process-group.js";

export interface ChildNews {
  readonly pid: number;
  readonly started: boolean;
  /** A temporary folder that goes with it. */
  readonly folder?: string;
  /** In its environment, and so in that of all that it starts. */
  readonly mark?: string;
  readonly thread: number;
}

const POLL_MS = 5;

const running = new Map<number, ChildNews>();
let sentinel: ChildProcess | undefined;
let guards = 0;
let inPool = false;

/** From now on this thread leaves the watching to the thread that owns its pool. */
export function reportChildrenToPool(): void {
  inPool = !isMainThread;
}

export function noteChild(news: ChildNews): void {
  if (news.started) running.set(news.pid, news);
  else running.delete(news.pid);
  sentinel?.stdin?.write(`${JSON.stringify(news)}\n`);
}

export function announceChild(news: Omit<ChildNews, "thread">): void {
  const childNews = { ...news, thread: threadId };
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a thread's port has no origin
  if (inPool) parentPort?.postMessage({ childNews });
  else noteChild(childNews);
}

function childrenOf(threads: ReadonlySet<number>): ChildNews[] {
  return [...running.values()].filter(({ thread }) => threads.has(thread));
}

/** Gives these threads some time to end their children, and then does it for them. */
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

/** Without a sentinel only the last line of defence is missing, so a failure to start is ignored. */
function postSentinel(): ChildProcess | undefined {
  const file = packageFile("dist/system/pool/sentinel-worker.js");
  try {
    const child = spawn(process.execPath, [file], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
      windowsHide: true,
    });
    child.on("error", () => {}).stdin?.on("error", () => {});
    return child;
  } catch {
    // Node throws for the rarer causes, and sends the others as events.
    return undefined;
  }
}

async function dismiss(child: ChildProcess | undefined): Promise<void> {
  if (child?.pid === undefined || (child.exitCode ?? child.signalCode) !== null) return;
  const gone = new Promise((resolve) => child.once("exit", resolve));
  child.stdin?.end();
  await gone;
}

/** Runs `work`, which may start engines, with a sentinel posted. */
export async function guardingChildren<T>(work: () => Promise<T>): Promise<T> {
  guards++;
  const posted = (sentinel ??= postSentinel());
  try {
    return await work();
  } finally {
    if (--guards === 0) {
      sentinel = undefined;
      await dismiss(posted);
    }
  }
}
