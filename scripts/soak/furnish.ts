// A job's folder as it is before the job starts, and the command that starts it.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "smol-toml";
import { submit } from "../../src/lab/actions.js";
import { planTest } from "../../src/lab/test-file.js";
import { issueToken } from "../../src/store/lab/tokens.js";
import { withStore } from "../../src/store/store.js";
import type { Job } from "./jobs.js";
import { DATABASE } from "./state.js";

export async function furnish(
  folder: string,
  { files = {}, submitted }: Job,
  seed: number,
): Promise<void> {
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  if (submitted === undefined) return;
  const file = stringify({ seed, ...submitted });
  const planned = await planTest(file, { threads: 1, hashMb: 16, tablebasePieces: 0 });
  await withStore(join(folder, DATABASE), "create", (store) => {
    issueToken(store, "soak");
    submit(store, { id: 1, name: "soak" }, { ...planned, file, priority: 0 });
  });
}

export function commandOf({ command, submitted }: Job, seed: number): string {
  return submitted === undefined ? `${command} --seed ${seed}` : command;
}
