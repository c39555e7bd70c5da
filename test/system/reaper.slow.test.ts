import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, until } from "../support/workspace.js";

/** Starts a marked process without reporting it, as if damarena were killed just before the report. */
const UNREPORTED = `
  import { spawn } from "node:child_process";
  import { guardingChildren } from "./src/system/pool/children.ts";
  import { MARK_VARIABLE, newMark } from "./src/system/pool/marked-processes.ts";
  await guardingChildren(() => new Promise(() => {
    const env = { ...process.env, [MARK_VARIABLE]: newMark() };
    console.log(String(spawn("sleep", ["60"], { env, detached: true, stdio: "ignore" }).pid));
  }));`;

async function started() {
  const words = ["--import", "tsx", "--input-type=module", "-e", UNREPORTED];
  const parent = spawn(process.execPath, words, { cwd: ROOT });
  onTestFinished(() => void parent.kill("SIGKILL"));
  return { parent, pid: Number(String(await once(parent.stdout, "data"))) };
}

/** A process that has ended has no command line, even while it waits for init to reap it. */
function isRunning(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8") !== "";
  } catch {
    return false;
  }
}

test.runIf(process.platform === "linux")(
  "a kill also ends a process that was not yet reported, but not that of another damarena",
  async () => {
    const [killed, other] = await Promise.all([started(), started()]);
    expect(isRunning(killed.pid)).toBe(true);
    killed.parent.kill("SIGKILL");
    await until(() => !isRunning(killed.pid));
    expect(isRunning(other.pid)).toBe(true);
  },
  45_000,
);
