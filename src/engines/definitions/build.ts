import type { SpawnSyncReturns } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { removeScratch, renamePath } from "../../system/busy-files.js";
import { cacheFolder } from "../../system/cache.js";
import { contentHash } from "../../system/content-hash.js";
import { causeOf, InputError, quoted } from "../../system/errors.js";
import { checkOut, commitOf } from "../../system/git.js";
import { environmentWithoutSecrets } from "../../system/secrets.js";
import { spawnerOf } from "../external/spawner.js";

const TAIL_LENGTH = 800;

/** Some compilers, Microsoft's among them, report errors on standard output. */
function endOfLog({ stdout, stderr }: SpawnSyncReturns<Buffer>): string {
  const tails = [stdout, stderr].map((output) => output.toString().trim().slice(-TAIL_LENGTH));
  return tails.filter(Boolean).join("\n");
}

/** Runs an engine's build command, a list of words that each stay plain text. */
export function runBuild([command = "", ...args]: readonly string[], cwd: string): void {
  const failure = (why: string): InputError =>
    new InputError(`the build ${quoted([command, ...args].join(" "))} failed: ${why}`);
  let result: SpawnSyncReturns<Buffer>;
  try {
    result = spawnerOf(command).spawnSync(command, args, {
      cwd,
      env: environmentWithoutSecrets(),
      stdio: ["ignore", "pipe", "pipe"],
      maxBuffer: Infinity,
    });
  } catch (error) {
    // A word that cannot be passed on, such as a line break to a batch file, is thrown at once.
    throw failure(causeOf(error));
  }
  const { status, signal, error } = result;
  if (status === 0) return;
  const why = error === undefined ? endOfLog(result) : causeOf(error);
  throw failure(why || `it ended with ${signal ?? `status ${status}`}`);
}

function folderOfBuild(commit: string, build: readonly string[]): string {
  const key = contentHash(JSON.stringify(build)).slice(0, 8);
  return join(cacheFolder(), "builds", `${commit}-${key}`);
}

/** Where the process `pid` builds, until it has succeeded. */
export function draftOfBuild(commit: string, build: readonly string[], pid: number): string {
  return `${folderOfBuild(commit, build)}.${pid}.partial`;
}

/** The folder in which a commit has been built. That is done once, and kept in the cache. */
export function builtCommit(repository: string, commit: string, build: readonly string[]): string {
  const folder = folderOfBuild(commit, build);
  if (existsSync(folder)) return folder;
  const draft = draftOfBuild(commit, build, process.pid);
  try {
    checkOut(repository, commitOf(repository, commit), draft);
    if (build.length > 0) runBuild(build, draft);
    // Another process may have been quicker.
    if (!existsSync(folder)) renamePath(draft, folder);
  } finally {
    removeScratch(draft);
  }
  return folder;
}
