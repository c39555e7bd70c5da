import { spawnSync } from "node:child_process";

/** Ends a process that we started as the leader of its own group, and all that it started in turn. */
export function killGroup(leader: number): void {
  try {
    if (process.platform === "win32")
      spawnSync("taskkill", ["/T", "/F", "/PID", String(leader)], { windowsHide: true });
    else process.kill(-leader, "SIGKILL");
  } catch {
    // The group is already gone.
  }
}
