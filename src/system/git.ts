// Git repositories. One is named by its folder, or by a URL, whose clone is kept in the cache.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { removeScratch, renamePath } from "./busy-files.js";
import { cacheFolder } from "./cache.js";
import { contentHash } from "./content-hash.js";
import { codeOf, InputError, quoted } from "./errors.js";
import { environmentWithoutSecrets } from "./secrets.js";

export const COMMIT_HASH = /^[0-9a-f]{40}([0-9a-f]{24})?$/;

/** A remote's branches and tags are fetched to here, apart from those of the clone's owner. */
export const FETCHED = "refs/damarena";

export function fetchWords(remote: string): string[] {
  const refspecs = ["heads", "tags"].map((kind) => `+refs/${kind}/*:${FETCHED}/${kind}/*`);
  return ["fetch", "--quiet", "--prune", "--no-tags", "--end-of-options", remote, ...refspecs];
}

/** Nobody may be there to type a password. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  return { ...environmentWithoutSecrets(), GIT_TERMINAL_PROMPT: "0" };
}

/** `undefined` if git refuses. */
function git(
  folder: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv = {},
): string | undefined {
  try {
    const options = { cwd: folder, env: { ...gitEnvironment(), ...env }, stdio: "pipe" } as const;
    return execFileSync("git", args, { ...options, maxBuffer: Infinity })
      .toString()
      .trim();
  } catch (error) {
    if (!existsSync(folder)) throw new InputError(`${folder}: no such folder`);
    if (codeOf(error) === "ENOENT")
      throw new InputError("git is needed for this, and is not installed");
    return undefined;
  }
}

/** `scheme://…` or `host:path`, as git tells them from a folder. A Windows drive has one letter. */
export function isGitUrl(repository: string): boolean {
  return /^[^/\\:]{2,}:/.test(repository);
}

/** The repository that a file in the folder `home` names. */
export function repositoryFrom(home: string, written: string): string {
  if (!isGitUrl(written)) return resolve(home, written);
  // A run stores its engines' repositories, and reports show them.
  if (/^https?:\/\/[^/]*@/i.test(written))
    throw new InputError(
      "repository: leave the login out of the URL; give it to git's credential helper",
    );
  return written;
}

/** Where git is run for a repository. The clone of a URL starts empty. */
export function folderOf(repository: string): string {
  if (!isGitUrl(repository)) return repository;
  const folder = join(cacheFolder(), "repositories", contentHash(repository).slice(0, 16));
  if (existsSync(folder)) return folder;
  const draft = `${folder}.${process.pid}.partial`;
  try {
    mkdirSync(draft, { recursive: true });
    git(draft, ["init", "--quiet", "--bare"]);
    git(draft, ["config", "remote.origin.url", repository]);
    // Another process may have been quicker.
    if (!existsSync(folder)) renamePath(draft, folder);
  } finally {
    removeScratch(draft);
  }
  return folder;
}

/** `origin`, or else the first remote, if the repository has one. */
export function remoteOf(repository: string): string | undefined {
  const remotes = git(folderOf(repository), ["remote"])?.split("\n").filter(Boolean) ?? [];
  return remotes.includes("origin") ? "origin" : remotes[0];
}

/** The top of the work tree that holds `folder`, if one does. */
export function repositoryOf(folder: string): string | undefined {
  const top = git(folder, ["rev-parse", "--show-toplevel"]);
  return top === undefined ? undefined : resolve(top);
}

/**
 * A revision that is not there yet is looked for in the repository's remotes. In the clone of a URL a
 * name would grow stale, so there it is always fetched.
 */
export function commitOf(repository: string, revision: string): string {
  const folder = folderOf(repository);
  const find = (name: string): string | undefined =>
    git(folder, ["rev-parse", "--verify", "--end-of-options", `${name}^{commit}`]);
  const inClone = (): string | undefined =>
    find(revision) ??
    (git(folder, ["fetch", "--all", "--quiet"]) === undefined ? undefined : find(revision));
  const inRemote = (): string | undefined => {
    const remote = remoteOf(repository);
    if (remote === undefined) return undefined;
    const head = /^HEAD\b/.test(revision) ? [`+HEAD:${FETCHED}/HEAD`] : [];
    if (git(folder, [...fetchWords(remote), ...head]) === undefined)
      throw new InputError(`${repository}: git cannot fetch ${quoted(revision)}`);
    const places = ["tags/", "heads/", ""].map((kind) => `${FETCHED}/${kind}${revision}`);
    return [...places, revision].reduce<string | undefined>(
      (found, name) => found ?? find(name),
      undefined,
    );
  };
  const known = COMMIT_HASH.test(revision) ? find(revision) : undefined;
  const commit = known ?? (isGitUrl(repository) ? undefined : inClone()) ?? inRemote();
  if (commit === undefined)
    throw new InputError(`${repository}: no git revision ${quoted(revision)}`);
  return commit;
}

export interface Commit {
  readonly commit: string;
  readonly subject: string;
}

/** The words of `git log` that list commits for `parseCommits`. */
export const LOG_WORDS = ["log", "--no-show-signature", "--format=%H %s"] as const;

export function parseCommits(log: string): Commit[] {
  return [...log.matchAll(/^([0-9a-f]+) ?([^\n]*)/gm)].map(([, commit = "", subject = ""]) => ({
    commit,
    subject,
  }));
}

/**
 * `first` and the commits from there to `last`, oldest first. A merge stands for all that it brought
 * in. `undefined` if `last` does not descend from `first`.
 */
export function lineOfCommits(
  repository: string,
  first: string,
  last: string,
): Commit[] | undefined {
  const log = (...words: string[]): Commit[] =>
    parseCommits(git(folderOf(repository), [...LOG_WORDS, ...words, "--"]) ?? "");
  const descendants = new Set(
    log("--ancestry-path", `${first}..${last}`).map(({ commit }) => commit),
  );
  const line = log("--first-parent", "--reverse", `${first}..${last}`).filter(({ commit }) =>
    descendants.has(commit),
  );
  return line.length === 0 ? undefined : [...log("-1", first), ...line];
}

/** Writes a commit's files into `folder`. The repository's own index and work tree are not touched. */
export function checkOut(repository: string, commit: string, folder: string): void {
  mkdirSync(folder, { recursive: true });
  const env = { GIT_INDEX_FILE: join(folder, ".index") };
  const home = folderOf(repository);
  // A bare repository has no work tree of its own, so the folder is named as one.
  const gitDir = git(home, ["rev-parse", "--absolute-git-dir"]) ?? home;
  const inFolder = (...words: string[]): string | undefined =>
    git(folder, [`--git-dir=${gitDir}`, `--work-tree=${folder}${sep}`, ...words], env);
  const read = inFolder("read-tree", commit);
  const written = inFolder("checkout-index", "--all");
  removeScratch(env.GIT_INDEX_FILE);
  if (read === undefined || written === undefined) {
    throw new InputError(`${repository}: git cannot check out ${commit}`);
  }
}
