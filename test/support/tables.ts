// The tests' endgame tables, built once for each kernel and kept apart from the user's own.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const CACHE = resolve("node_modules/.cache/damarena");

export function setup() {
  const [stamp, kernel] = [join(CACHE, "kernel"), readFileSync("dist/kernel.source", "utf8")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === kernel) return;
  rmSync(CACHE, { recursive: true, force: true });
  execFileSync(process.execPath, ["dist/cli/main.js", "tablebase", "build"], {
    env: { ...process.env, DAMARENA_CACHE: CACHE },
    stdio: "pipe",
  });
  writeFileSync(stamp, kernel);
}
