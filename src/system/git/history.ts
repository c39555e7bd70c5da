import { existsSync } from "node:fs";
import { askGit, git } from "./command.js";
import { folderOf, localCommit } from "./repository.js";

export interface Commit {
  readonly commit: string;
  readonly subject: string;
}

/** Returns the commits that `git log` lists for these arguments. */
export async function logOf(repository: string, ...words: string[]): Promise<Commit[]> {
  const format = ["--no-show-signature", "--format=%H %s"];
  const log = await git(folderOf(repository), ["log", ...format, ...words, "--"]);
  return [...log.matchAll(/^([0-9a-f]+) ?([^\n]*)/gm)].map(([, commit = "", subject = ""]) => ({
    commit,
    subject,
  }));
}

/**
 * Returns the commits from `first` to `last` inclusive, oldest first, following only the first
 * parent of each merge. Returns `undefined` if `last` does not descend from `first`.
 */
export async function lineOfCommits(
  repository: string,
  first: string,
  last: string,
): Promise<Commit[] | undefined> {
  const range = `${first}..${last}`;
  const onPath = await logOf(repository, "--ancestry-path", range);
  const descendants = new Set(onPath.map(({ commit }) => commit));
  const line = (await logOf(repository, "--first-parent", "--reverse", range)).filter(
    ({ commit }) => descendants.has(commit),
  );
  return line.length === 0 ? undefined : [...(await logOf(repository, "-1", first)), ...line];
}

/**
 * Counts the commits that only `first` has, and those that only `second` has. Returns `undefined`
 * if either commit is missing, or they have no common ancestor.
 */
export async function commitsApart(
  repository: string,
  first: string,
  second: string,
): Promise<[number, number] | undefined> {
  // The repository may have been deleted, because a run can continue with cached builds.
  if (!existsSync(folderOf(repository))) return undefined;
  for (const commit of [first, second])
    if ((await localCommit(repository, commit)) === undefined) return undefined;
  const folder = folderOf(repository);
  if ((await askGit(folder, ["merge-base", first, second])) === undefined) return undefined;
  const counts = await git(folder, ["rev-list", "--left-right", "--count", `${first}...${second}`]);
  const [ahead = 0, behind = 0] = counts.split("\t").map(Number);
  return [ahead, behind];
}
