// Makes a full checkout of a commit, with history, tags, submodules and LFS files. The checkout
// reads git objects from the original repository, and never writes there. `git clone --shared` is
// similar, but does not work with a shallow or partial repository.

import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { cacheEntry, useEntry } from "../cache-entries.js";
import { atAsync } from "../errors.js";
import { askGit, git } from "./command.js";
import { FETCHED, folderOf, isGitUrl, localCommit, placeInCache, remoteOf } from "./repository.js";

type Setting = readonly [key: string, value: string];

/** The git settings that a checkout inherits: URLs and logins for submodules and LFS files. */
const INHERITED = String.raw`^(submodule\..*\.url|lfs\..*url|core\.sshcommand|(credential|http|url|filter)\..*)$`;
const SUBMODULE_PATH = String.raw`^submodule\..*\.path$`;

/**
 * These settings also apply in submodules, so that every LFS file is downloaded whatever the user
 * has configured.
 */
const LFS_SETTINGS: readonly Setting[] = [
  ["filter.lfs.process", "git-lfs filter-process"],
  ["filter.lfs.required", "true"],
  ["lfs.fetchinclude", ""],
  ["lfs.fetchexclude", ""],
  ["lfs.skipdownloaderrors", "false"],
];

/**
 * Returns the git settings for `origin`. Git needs that remote for relative submodule URLs, for LFS
 * files, and for the missing objects of a partial clone.
 */
async function originSettings(repository: string): Promise<Setting[]> {
  const home = folderOf(repository);
  const remote = await remoteOf(repository);
  const valueOf = async (key: string): Promise<string | undefined> =>
    remote === undefined ? undefined : askGit(home, ["config", "--get", `remote.${remote}.${key}`]);
  const url = (await valueOf("url")) ?? repository;
  return [
    ["remote.origin.url", isGitUrl(url) ? url : resolve(home, url)],
    ["remote.origin.promisor", (await valueOf("promisor")) ?? "false"],
  ];
}

/** Returns the LFS folder that a repository's checkouts share, so no file is downloaded twice. */
function lfsStorageOf(repository: string): string {
  const entry = cacheEntry("weights", `lfs-${basename(placeInCache(repository))}`);
  if (existsSync(entry)) useEntry(entry);
  return entry;
}

/** Reads the git settings whose keys match `pattern`. `source` is the flag that chooses the file. */
async function settingsIn(folder: string, source: string, pattern: string): Promise<Setting[]> {
  const listed = (await askGit(folder, ["config", source, "-z", "--get-regexp", pattern])) ?? "";
  return [...listed.matchAll(/([^\n\0]+)\n([^\0]*)\0/g)].map(([, key = "", value = ""]) => [
    key,
    value,
  ]);
}

async function settingsFor(repository: string): Promise<Setting[]> {
  return [
    ...(await settingsIn(folderOf(repository), "--local", INHERITED)),
    ...(await originSettings(repository)),
    ...LFS_SETTINGS,
    // Read a submodule's objects from the original repository, which may have unpushed commits.
    ["submodule.alternateLocation", "superproject"],
    ["submodule.alternateErrorStrategy", "info"],
    ["lfs.storage", lfsStorageOf(repository)],
  ];
}

/** Copies the repository's tags into the checkout, because a build may run `git describe`. */
async function copyTags(home: string, folder: string): Promise<void> {
  const format = "--format=%(refname) %(objectname)";
  const lines = await git(home, ["for-each-ref", format, `${FETCHED}/tags/`, "refs/tags/"]);
  // A local tag is listed later than a fetched tag with the same name, and so replaces it.
  const tags = new Map<string, string>();
  for (const [, name = "", hash] of lines.matchAll(/^refs\/(?:\w+\/)??tags\/(\S+) (\w+)$/gm))
    tags.set(name, `update refs/tags/${name} ${hash}\n`);
  const input = [...tags.values()].join("");
  await git(folder, ["update-ref", "--stdin"], { input });
}

async function makeRepository(repository: string, folder: string): Promise<void> {
  const home = folderOf(repository);
  const format = await git(home, ["rev-parse", "--show-object-format"]);
  const shared = resolve(home, await git(home, ["rev-parse", "--git-common-dir"]));
  mkdirSync(folder, { recursive: true });
  await git(folder, ["init", "--quiet", `--object-format=${format}`]);
  writeFileSync(join(folder, ".git/objects/info/alternates"), `${join(shared, "objects")}\n`);
  if (existsSync(join(shared, "shallow")))
    copyFileSync(join(shared, "shallow"), join(folder, ".git/shallow"));
  for (const setting of await settingsFor(repository))
    await git(folder, ["config", "--add", "--", ...setting]);
  await copyTags(home, folder);
}

/**
 * Checks out each remote submodule from the author's local copy, if that has the commit. The build
 * then needs no network, and the commit need not be pushed. Git fetches the other submodules
 * itself.
 */
async function borrowSubmodules(
  repository: string,
  folder: string,
  signal?: AbortSignal,
): Promise<void> {
  await git(folder, ["submodule", "--quiet", "init"]);
  for (const [key, path] of await settingsIn(folder, "--file=.gitmodules", SUBMODULE_PATH)) {
    const own = join(folderOf(repository), path);
    const url = (await askGit(folder, ["config", "--get", key.replace(/path$/, "url")])) ?? "";
    if (!isGitUrl(url) || url.startsWith("file:") || !existsSync(join(own, ".git"))) continue;
    const commit = await askGit(folder, ["rev-parse", "--verify", "--quiet", `:${path}`]);
    if (commit !== undefined && (await localCommit(own, commit)) !== undefined)
      await checkOut(own, commit, join(folder, path), signal);
  }
}

/** `folder` must be empty or missing, and the commit must be in the repository or its clone. */
export function checkOut(
  repository: string,
  commit: string,
  folder: string,
  signal?: AbortSignal,
): Promise<void> {
  const short = commit.slice(0, 8);
  return atAsync(`${repository}: git cannot check out ${short}`, async () => {
    await makeRepository(repository, folder);
    const options = { signal, remoteWork: `checking out ${short}` };
    const settings = LFS_SETTINGS.flatMap((setting) => ["-c", setting.join("=")]);
    const checkout = ["checkout", "--quiet", "--no-recurse-submodules", "--detach", commit];
    await git(folder, [...settings, ...checkout], options);
    if (!existsSync(join(folder, ".gitmodules"))) return;
    await borrowSubmodules(repository, folder, signal);
    const update = ["submodule", "--quiet", "update", "--init", "--recursive"];
    await git(folder, [...settings, ...update], options);
  });
}
