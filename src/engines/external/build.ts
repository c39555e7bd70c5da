import { spawnSync } from "node:child_process";
import { causeOf, InputError, quoted } from "../../input/errors.js";

const TAIL_LENGTH = 600;

/** Runs an engine's build command, a list of words that no shell sees. */
export function runBuild([command = "", ...args]: readonly string[], cwd: string): void {
  const { status, error, stderr } = spawnSync(command, args, {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
    maxBuffer: Infinity,
  });
  if (status === 0) return;
  const why = error === undefined ? stderr.toString().trim().slice(-TAIL_LENGTH) : causeOf(error);
  throw new InputError(`the build ${quoted([command, ...args].join(" "))} failed: ${why}`);
}
