// Lists the uncommitted changes in a work tree, without writing to its repository.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { askGit, git } from "./command.js";

export interface ChangedPath {
  /** The path relative to the root of the work tree, with forward slashes. */
  readonly path: string;
  readonly untracked: boolean;
}

function recordsIn(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

/** Prefixes each path with `folder`. Every path in an untracked folder counts as untracked. */
function under(folder: ChangedPath, paths: readonly ChangedPath[]): ChangedPath[] {
  return paths.map(({ path, untracked }) => ({
    path: `${folder.path}/${path}`,
    untracked: untracked || folder.untracked,
  }));
}

async function allFiles(top: string): Promise<ChangedPath[]> {
  const words = ["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"];
  const files: ChangedPath[] = [];
  for (const record of recordsIn(await git(top, words))) {
    const file = { path: record.slice(2).replace(/\/$/, ""), untracked: record.startsWith("?") };
    const inner = join(top, file.path);
    files.push(...(existsSync(join(inner, ".git")) ? under(file, await allFiles(inner)) : [file]));
  }
  return files;
}

/** Lists a submodule's changes. If it is new or at another commit, all its files are listed. */
async function changesInSubmodule(top: string, change: ChangedPath): Promise<ChangedPath[]> {
  const { path } = change;
  const inner = join(top, path);
  const recorded = await askGit(top, ["rev-parse", "--verify", "--quiet", `HEAD:${path}`]);
  const present = await askGit(inner, ["rev-parse", "--verify", "--quiet", "HEAD"]);
  if (recorded !== undefined && recorded === present)
    return under(change, await changedPaths(inner));
  return [change, ...under(change, await allFiles(inner))];
}

/** Lists edited files that `git status` hides because of assume-unchanged or skip-worktree. */
async function hiddenChanges(top: string): Promise<ChangedPath[]> {
  const listing = await git(top, ["ls-files", "-z", "-v", "--stage"]);
  const changes: ChangedPath[] = [];
  for (const record of recordsIn(listing)) {
    const [, staged, path] = /^[a-zS] 100\d+ (\w+) \d\t(.*)/s.exec(record) ?? [];
    // A missing file is not a change here, because a sparse checkout omits files.
    if (path === undefined || !existsSync(join(top, path))) continue;
    if ((await git(top, ["hash-object", "--", path])) !== staged)
      changes.push({ path, untracked: false });
  }
  return changes;
}

/**
 * Lists the edited, deleted and new paths, including those in submodules. Paths that git ignores
 * are omitted. A folder is listed before its files.
 */
export async function changedPaths(top: string): Promise<ChangedPath[]> {
  const flags = ["--untracked-files=all", "--ignore-submodules=none", "--no-renames"];
  const status = await git(top, ["--no-optional-locks", "status", "--porcelain", "-z", ...flags]);
  const changes = await hiddenChanges(top);
  for (const record of recordsIn(status)) {
    const change = { path: record.slice(3).replace(/\/$/, ""), untracked: record.startsWith("?") };
    const isRepository = existsSync(join(top, change.path, ".git"));
    changes.push(...(isRepository ? await changesInSubmodule(top, change) : [change]));
  }
  return changes.toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
}
