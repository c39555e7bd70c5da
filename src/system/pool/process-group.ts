import { spawnSync } from "node:child_process";

const TASKKILL_MS = 10_000;

function kill(target: number): void {
  try {
    process.kill(target, "SIGKILL");
  } catch {
    // The process has already ended.
  }
}

/** Kills a process that we started as a process group leader, and all its descendants. */
export function killGroup(leader: number): void {
  if (process.platform !== "win32") return kill(-leader);
  // Windows has no process groups, so taskkill kills the tree. If it fails, kill just the leader.
  const { status } = spawnSync("taskkill", ["/T", "/F", "/PID", String(leader)], {
    windowsHide: true,
    timeout: TASKKILL_MS,
  });
  if (status !== 0) kill(leader);
}

/**
 * Kills the processes that an exited group leader left running. This is skipped on Windows, which
 * can find a process tree only from a living root, and may already have reused the leader's id.
 */
export function killOrphans(leader: number): void {
  if (process.platform !== "win32") kill(-leader);
}
