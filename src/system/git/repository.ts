// Git repositories and their revisions. A repository is a folder or a URL. A URL is cloned into the
// cache.

import { existsSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { removeScratch } from "../busy-files.js";
import { cacheFolder } from "../cache.js";
import { contentHash } from "../content-hash.js";
import { atAsync, InputError, quoted } from "../errors.js";
import { withFileLock } from "../file-lock.js";
import { askGit, git, type GitOptions } from "./command.js";

export const COMMIT_HASH = /^[0-9a-f]{40}([0-9a-f]{24})?$/;

/** The namespace of the refs that damarena fetches, which keeps them apart from the user's refs. */
export const FETCHED = "refs/damarena";

type Waiting = Pick<GitOptions, "signal" | "limitMs">;

/** Whether this is `scheme://…` or `host:path`. A one-letter "host" is a Windows drive instead. */
export function isGitUrl(repository: string): boolean {
  return /^[^/\\:]{2,}:/.test(repository);
}

/** Resolves a `repository` value that was written in a file in the folder `home`. */
export function repositoryFrom(home: string, written: string): string {
  if (!isGitUrl(written)) return resolve(home, written);
  // Credentials must not be in the URL, because runs store it and reports show it.
  if (/^https?:\/\/[^/]*@/i.test(written))
    throw new InputError(
      "repository: leave the login out of the URL; give it to git's credential helper",
    );
  return written;
}

/** The path prefix of everything that the cache keeps for a repository. */
export function placeInCache(repository: string): string {
  return join(cacheFolder(), "repositories", contentHash(repository).slice(0, 16));
}

/** The folder in which git runs for a repository. For a URL, the first fetch creates it. */
export function folderOf(repository: string): string {
  return isGitUrl(repository) ? placeInCache(repository) : repository;
}

/** Returns the remote to use: `origin` if it exists, and otherwise the first remote, if any. */
export async function remoteOf(repository: string): Promise<string | undefined> {
  if (isGitUrl(repository)) return "origin";
  const remotes = (await git(repository, ["remote"])).split("\n").filter(Boolean);
  return remotes.includes("origin") ? "origin" : remotes[0];
}

/** Returns the root of the work tree that contains `folder`, or `undefined` if there is none. */
export async function workTreeOf(folder: string): Promise<string | undefined> {
  if ((await git(folder, ["rev-parse", "--is-inside-work-tree"])) !== "true") return undefined;
  return resolve(await git(folder, ["rev-parse", "--show-toplevel"]));
}

/** Like `workTreeOf`, but the path may be a file, be missing, or be outside any repository. */
export async function workTreeHolding(path: string): Promise<string | undefined> {
  if (existsSync(join(path, ".git"))) return atAsync(path, () => workTreeOf(path));
  return dirname(path) === path ? undefined : workTreeHolding(dirname(path));
}

/** Creates an empty clone of a URL, unless a clone with fetched refs already exists. */
async function prepareClone(url: string, options: GitOptions): Promise<void> {
  const folder = folderOf(url);
  const listing = ["--git-dir=.", "for-each-ref", "--count=1"];
  if (existsSync(folder) && (await git(folder, listing).catch(() => "")) !== "") return;
  removeScratch(folder);
  mkdirSync(folder, { recursive: true });
  // The clone must use the remote's hash function. The length of a hash shows which one it is.
  const refs = await git(folder, ["ls-remote", "--heads", "--tags", "--", url], options);
  const format = /^[0-9a-f]{64}/.test(refs) ? "sha256" : "sha1";
  await git(folder, ["init", "--quiet", "--bare", `--object-format=${format}`]);
  await git(folder, ["--git-dir=.", "config", "remote.origin.url", url]);
  // Never prune, because a stored run may need a commit whose branch has been deleted.
  await git(folder, ["--git-dir=.", "config", "gc.pruneExpire", "never"]);
}

async function fetchNow(repository: string, refspecs: string[], waiting: Waiting): Promise<void> {
  const options = { ...waiting, remoteWork: `fetching ${repository}` };
  const remote = await remoteOf(repository);
  if (remote === undefined) return;
  if (isGitUrl(repository)) await prepareClone(repository, options);
  const flags = ["--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--refmap="];
  const shallow = isGitUrl(repository) ? ["--update-shallow"] : [];
  await git(
    folderOf(repository),
    ["fetch", ...flags, "--no-write-fetch-head", ...shallow, "--", remote, ...refspecs],
    options,
  );
}

const lastFetches = new Map<
  string,
  { startMs: number; signal?: AbortSignal; done: Promise<void> }
>();

/**
 * Fetches the branches and tags of the repository's remote, if any, into `FETCHED`. Only one fetch
 * per repository runs at a time. Callers that arrive during a fetch share the next fetch.
 */
export function fetchRemote(repository: string, waiting: Waiting, head = false): Promise<void> {
  const askedMs = performance.now();
  const refspecs = ["heads", "tags"].map((kind) => `+refs/${kind}/*:${FETCHED}/${kind}/*`);
  if (head) refspecs.push(`+HEAD:${FETCHED}/HEAD`);
  const key = JSON.stringify([repository, head]);
  return withFileLock(`${placeInCache(repository)}.lock`, waiting, () => {
    const last = lastFetches.get(key);
    if (last !== undefined && last.startMs > askedMs && last.signal?.aborted !== true)
      return last.done;
    const startMs = performance.now();
    const done = atAsync("git cannot fetch it", () => fetchNow(repository, refspecs, waiting));
    lastFetches.set(key, { startMs, signal: waiting.signal, done });
    return done;
  });
}

/** Tries each revision in `names`, and returns the first commit that exists on this machine. */
export async function localCommit(
  repository: string,
  ...names: string[]
): Promise<string | undefined> {
  const folder = folderOf(repository);
  if (isGitUrl(repository) && !existsSync(join(folder, "HEAD"))) return undefined;
  for (const name of names) {
    const words = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
    const commit = await askGit(folder, words);
    if (commit !== undefined && COMMIT_HASH.test(commit)) return commit;
  }
  return undefined;
}

/**
 * Resolves one revision. For a URL, branches and tags are always fetched, as they may have moved.
 */
async function singleCommit(
  repository: string,
  revision: string,
  waiting: Waiting,
): Promise<string> {
  const isUrl = isGitUrl(repository);
  const known =
    !isUrl || COMMIT_HASH.test(revision) ? await localCommit(repository, revision) : undefined;
  if (known !== undefined) return known;

  if (!isUrl && revision === "HEAD" && (await remoteOf(repository)) === undefined)
    throw new InputError("it has no commit yet; make one first");
  const unknown = `no git revision ${quoted(revision)}`;
  const fetch = (): Promise<void> => fetchRemote(repository, waiting, /^HEAD\b/.test(revision));
  await (isUrl ? fetch() : atAsync(`${unknown} here`, fetch));
  const remote = await remoteOf(repository);
  const name = revision.startsWith(`${remote}/`) ? revision.slice(`${remote}/`.length) : revision;
  const places = [`tags/${revision}`, `heads/${revision}`, `heads/${name}`, revision];
  const names = [...places.map((place) => `${FETCHED}/${place}`), revision];
  const fetched = await localCommit(repository, ...names);
  if (fetched !== undefined) return fetched;
  if (!isUrl && (await git(repository, ["remote"])).includes("\n")) {
    const options = { ...waiting, remoteWork: `fetching the remotes of ${repository}` };
    const fetchAll = (): Promise<string> => git(repository, ["fetch", "--all", "--quiet"], options);
    await atAsync(`${unknown} here: git cannot fetch it`, () =>
      withFileLock(`${placeInCache(repository)}.lock`, waiting, fetchAll),
    );
  }
  const found = await localCommit(repository, revision);
  if (found === undefined) throw new InputError(unknown);
  return found;
}

/**
 * Resolves `revision` to a commit by calling `find`. As in git, `A...B` means the common ancestor
 * of A and B, and an omitted A or B means HEAD.
 */
export async function commitOrAncestor(
  repository: string,
  revision: string,
  find: (revision: string) => Promise<string>,
): Promise<string> {
  const [, first, second] = /^(.*?)\.\.\.(.*)$/.exec(revision) ?? [];
  if (first === undefined || second === undefined) return find(revision);
  const sides = [await find(first || "HEAD"), await find(second || "HEAD")];
  const ancestor = await askGit(folderOf(repository), ["merge-base", ...sides]);
  if (ancestor !== undefined) return ancestor;
  throw new InputError(`the two sides of ${quoted(revision)} have no common ancestor`);
}

/** Resolves a revision to a commit. If it is not on this machine yet, the remotes are fetched. */
export function commitOf(
  repository: string,
  revision: string,
  waiting: Waiting = {},
): Promise<string> {
  return atAsync(repository, () =>
    commitOrAncestor(repository, revision, (side) => singleCommit(repository, side, waiting)),
  );
}
