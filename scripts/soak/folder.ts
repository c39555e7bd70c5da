// A job's folder as it is before the job starts, and the command that starts it.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "smol-toml";
import { submit } from "../../src/lab/actions.js";
import { planTest } from "../../src/lab/test-file.js";
import { issueToken } from "../../src/store/lab/tokens.js";
import { withStore } from "../../src/store/store.js";
import type { Job } from "./jobs.js";
import { Launch } from "./launch.js";
import { DATABASE } from "./state.js";

function writeFiles(folder: string, files: Readonly<Record<string, string>>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** The dates are fixed, so that every trial gets the same hashes. */
function makeRepository(folder: string, commits: NonNullable<Job["commits"]>): void {
  const date = "2020-01-01T00:00:00Z";
  const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const identity = ["-c", "user.name=soak", "-c", "user.email=soak@soak.invalid"];
  const git = (...words: string[]): unknown =>
    execFileSync("git", [...identity, ...words], { cwd: folder, env, stdio: "pipe" });
  mkdirSync(folder);
  git("init");
  for (const [index, files] of commits.entries()) {
    writeFiles(folder, files);
    git("add", ".");
    git("commit", "-m", `Change ${index}`);
    if (index === 0) git("tag", "v0");
  }
}

export async function setUpFolder(
  folder: string,
  { files = {}, commits, prelude, submitted }: Job,
  seed: number,
): Promise<void> {
  mkdirSync(folder);
  writeFiles(folder, files);
  if (commits !== undefined) makeRepository(join(folder, "repo"), commits);
  if (prelude !== undefined) {
    const launch = new Launch(folder, `${prelude} --seed ${seed}`);
    if ((await launch.ended) !== 0) throw new Error(`${prelude} failed:\n${launch.text}`);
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
