import { dirname, resolve } from "node:path";
import { atAsync, InputError, quoted } from "../../system/errors.js";
import { git } from "../../system/git/command.js";
import { commitOf, isGitUrl, repositoryFrom } from "../../system/git/repository.js";
import type { ExternalFile } from "../definitions/engine-file.js";
import type { BuiltSource } from "../definitions/read-definition.js";
import { buildIn, builtCommit } from "./build-commit.js";
import { sourceIn } from "./build-record.js";
import { copyEdits, editedPaths, hashOfEdits } from "./edits.js";

const EDITS_NAMED = 3;

export interface SourceOptions {
  readonly signal?: AbortSignal;
  /**
   * When the build was requested (default: now). If the same build has failed since that time, its
   * error is thrown and the build is not tried again.
   */
  readonly askedMs?: number;
  /** The folder of an earlier copy of uncommitted edits, to apply on top of the commit. */
  readonly edits?: string;
  /** The folder for a temporary build, which is not cached. */
  readonly scratch?: string;
  /** Whether to reject uncommitted edits, because other machines must build the engine too. */
  readonly commitsOnly?: boolean;
}

function isWorkTree(file: ExternalFile, repository: string, revision?: string): boolean {
  return (revision ?? file.commit) === undefined && !isGitUrl(repository);
}

/** Rejects a `repository` that is a subfolder, because builds start at the repository's root. */
async function refuseSubfolder(file: ExternalFile, repository: string): Promise<void> {
  if (
    isGitUrl(repository) ||
    file.commit !== undefined ||
    repository === resolve(dirname(file.path))
  )
    return;
  const prefix = await atAsync(repository, () => git(repository, ["rev-parse", "--show-prefix"]));
  const folder = prefix.replace(/\/$/, "");
  const { command, module, cwd, args, build } = file;
  if (JSON.stringify([command, module, cwd, args, build]).includes(folder)) return;
  throw new InputError(
    `repository: ${repository} is the folder ${quoted(folder)} of a repository; name the top of that, where the build and all paths start`,
  );
}

/** Throws if the engine has uncommitted edits. `revision` is the value of `commit=`. */
export async function refuseEdits(
  file: ExternalFile,
  repository: string,
  revision: string | undefined,
): Promise<void> {
  const advice = `a lab or a queue plays only commits; commit them, or name a commit, as in ${file.name}:commit=HEAD`;
  if (revision === undefined && file.edits !== undefined)
    throw new InputError(`it has uncommitted edits, and ${advice}`);
  if (!isWorkTree(file, repository, revision)) return;
  const { top, changes } = await atAsync(repository, () => editedPaths(repository, file));
  if (changes.length === 0) return;
  const named = changes.slice(0, EDITS_NAMED).map(({ path }) => quoted(path));
  const list = [...named, ...(changes.length > EDITS_NAMED ? ["and others"] : [])].join(", ");
  throw new InputError(`${top} has uncommitted edits (${list}), and ${advice}`);
}

async function editsFor(
  file: ExternalFile,
  repository: string,
  revision: string | undefined,
  { edits, signal }: SourceOptions,
): Promise<string | undefined> {
  if (file.edits !== undefined && file.commit === undefined)
    throw new InputError("edits: they need the commit that they belong to");
  if (edits !== undefined) return edits;
  if (isWorkTree(file, repository, revision))
    return atAsync(repository, () => copyEdits(repository, file, signal));
  if (revision !== undefined || file.edits === undefined) return undefined;
  return resolve(dirname(file.path), file.edits);
}

/** Builds an engine if it has a repository. `revision` is the value of `commit=`. */
export async function buildSource(
  file: ExternalFile,
  revision: string | undefined,
  options: SourceOptions,
): Promise<BuiltSource | undefined> {
  if (file.repository === undefined) return undefined;
  const { signal, scratch, commitsOnly } = options;
  const { name: engine, build, buildTimeout } = file;
  const repository = repositoryFrom(dirname(file.path), file.repository);
  await refuseSubfolder(file, repository);
  if (commitsOnly === true) await refuseEdits(file, repository, revision);
  const commit = await commitOf(repository, revision ?? file.commit ?? "HEAD", { signal });
  const edits = await editsFor(file, repository, revision, options);
  const source = { engine, commit, ...(edits !== undefined && { edits: hashOfEdits(edits) }) };
  const request = { repository, build, buildTimeout, engine, commit, edits };
  if (scratch === undefined)
    return { source, checkout: await builtCommit(request, signal, options.askedMs) };
  await buildIn(scratch, request, signal);
  return { source, checkout: { repository, build, folder: sourceIn(scratch) } };
}
