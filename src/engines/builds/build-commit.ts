import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { removeScratch } from "../../system/busy-files.js";
import {
  cacheEntries,
  cacheEntry,
  fillEntry,
  isPinned,
  useEntry,
  withEntryLock,
} from "../../system/cache-entries.js";
import { contentHash } from "../../system/content-hash.js";
import { InputError } from "../../system/errors.js";
import { checkOut } from "../../system/git/checkout.js";
import { commitOf } from "../../system/git/repository.js";
import { noteProgress } from "../../system/progress-notes.js";
import type { Checkout } from "../external/definition.js";
import { shortIdentity } from "../player.js";
import { runBuild } from "./build-command.js";
import {
  filesIn,
  fitsEnvironment,
  isFinished,
  isIntact,
  logIn,
  recordBuild,
  sourceIn,
} from "./build-record.js";
import { applyEdits, hashOfEdits } from "./edits.js";
import { currentTools, stampsInCommand } from "./tools.js";

const FAILURE = "failure.txt";

/** At least two builds may run at once, so that a build that hangs does not block all others. */
const MAX_PARALLEL_BUILDS = Math.max(2, Math.floor(availableParallelism() / 2));

export interface BuildRequest extends Omit<Checkout, "folder"> {
  /** The engine's name, for progress messages. */
  readonly engine: string;
  readonly commit: string;
}

const running = new Set<object>();
const ended = new EventEmitter().setMaxListeners(0);

async function inBuildSlot(work: () => Promise<void>, signal?: AbortSignal): Promise<void> {
  while (running.size >= MAX_PARALLEL_BUILDS) await once(ended, "build", { signal });
  running.add(work);
  try {
    await work();
  } finally {
    running.delete(work);
    ended.emit("build");
  }
}

function labelOf({ engine, commit, edits }: BuildRequest): string {
  const short = shortIdentity(commit);
  return edits === undefined ? `${engine} at ${short}` : `the work tree of ${engine}`;
}

export async function buildIn(
  entry: string,
  request: BuildRequest,
  signal?: AbortSignal,
): Promise<void> {
  const { repository, commit, edits, build, buildTimeout } = request;
  const cwd = sourceIn(entry);
  await checkOut(repository, await commitOf(repository, commit, { signal }), cwd, signal);
  if (edits !== undefined) await applyEdits(edits, cwd);
  const sources = filesIn(cwd);
  const label = labelOf(request);
  if (build.length > 0)
    await runBuild({ build, buildTimeout, label, cwd, log: logIn(entry), signal });
  await recordBuild(entry, { command: build, sources }, signal);
}

/** Builds a commit. A failure is saved, and other callers that were waiting get the same error. */
async function buildOrFail(
  entry: string,
  request: BuildRequest,
  askedMs: number,
  signal?: AbortSignal,
): Promise<void> {
  const failure = join(entry, FAILURE);
  const failedMs = statSync(failure, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const attempt = async (): Promise<void> => {
    try {
      await buildIn(entry, request, signal);
      useEntry(entry);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      writeFileSync(failure, error.message);
    }
  };
  if (failedMs <= askedMs) await inBuildSlot(() => fillEntry(entry, attempt), signal);
  if (existsSync(failure)) throw new InputError(readFileSync(failure, "utf8"));
}

/**
 * Builds a commit unless the cache has an intact build. `request.tools` defaults to the current
 * tools.
 */
export async function builtCommit(
  request: BuildRequest,
  signal?: AbortSignal,
  askedMs = Date.now(),
): Promise<Checkout> {
  const { repository, commit, edits, build, buildTimeout } = request;
  const tools = build.length === 0 ? undefined : (request.tools ?? currentTools());
  const inputs = [commit, edits && hashOfEdits(edits), build, tools, stampsInCommand(build)];
  const name = `${commit.slice(0, 12)}-${contentHash(JSON.stringify(inputs)).slice(0, 12)}`;
  const onWait = (): void =>
    noteProgress(`Waiting for another process to build ${labelOf(request)}.`);

  for (let copy = 1; ; copy++) {
    const entry = cacheEntry("builds", copy === 1 ? name : `${name}-${copy}`);
    const isReady = await withEntryLock(entry, { signal, onWait }, async () => {
      if (fitsEnvironment(entry) && (await isIntact(entry, signal))) useEntry(entry);
      // Never replace a build that a run is using. The new build goes in the next folder instead.
      else if (isFinished(entry) && isPinned(entry)) return false;
      else await buildOrFail(entry, request, askedMs, signal);
      return true;
    });
    if (isReady) return { repository, build, buildTimeout, folder: sourceIn(entry), tools, edits };
  }
}

/**
 * Calls `use` with a temporary build folder, and then deletes the folder. If the build has failed,
 * its log is kept.
 */
export async function withScratchBuild<T>(use: (scratch: string) => Promise<T>): Promise<T> {
  const entry = cacheEntry("builds", `scratch-${randomUUID()}`);
  try {
    const result = await use(entry);
    removeScratch(entry);
    return result;
  } catch (error) {
    removeScratch(existsSync(logIn(entry)) ? sourceIn(entry) : entry);
    throw error;
  }
}

export function latestBuildLog(commit: string): string | undefined {
  return cacheEntries("builds")
    .filter((entry) => basename(entry).startsWith(`${commit.slice(0, 12)}-`))
    .map(logIn)
    .filter((log) => existsSync(log))
    .toSorted((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}
