import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { removeScratch } from "./busy-files.js";
import { codeOf, InputError, quoted } from "./errors.js";

/** `undefined` if git refuses. */
function git(
  folder: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv = {},
): string | undefined {
  try {
    const options = { cwd: folder, env: { ...process.env, ...env }, stdio: "pipe" } as const;
    return execFileSync("git", args, options).toString().trim();
  } catch (error) {
    if (!existsSync(folder)) throw new InputError(`${folder}: no such folder`);
    if (codeOf(error) === "ENOENT")
      throw new InputError("git is needed for this, and is not installed");
    return undefined;
  }
}

/** The top of the work tree that holds `folder`, if one does. */
export function repositoryOf(folder: string): string | undefined {
  const top = git(folder, ["rev-parse", "--show-toplevel"]);
  return top === undefined ? undefined : resolve(top);
}

/** A revision that is not there yet is looked for in the repository's remotes. */
export function commitOf(repository: string, revision: string): string {
  const find = (): string | undefined =>
    git(repository, ["rev-parse", "--verify", "--end-of-options", `${revision}^{commit}`]);
  const commit =
    find() ??
    (git(repository, ["fetch", "--all", "--quiet"], { GIT_TERMINAL_PROMPT: "0" }) === undefined
      ? undefined
      : find());
  if (commit === undefined)
    throw new InputError(`${repository}: no git revision ${quoted(revision)}`);
  return commit;
}

/** Writes a commit's files into `folder`. The repository's own index and work tree are not touched. */
export function checkOut(repository: string, commit: string, folder: string): void {
  mkdirSync(folder, { recursive: true });
  const env = { GIT_INDEX_FILE: join(folder, ".index") };
  const read = git(repository, ["read-tree", commit], env);
  const written = git(repository, ["checkout-index", "--all", `--prefix=${folder}${sep}`], env);
  removeScratch(env.GIT_INDEX_FILE);
  if (read === undefined || written === undefined) {
    throw new InputError(`${repository}: git cannot check out ${commit}`);
  }
}
