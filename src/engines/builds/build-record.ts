// The file that marks a build as finished. It is written last, and has the hash of each of the build's
// files, so that a build which has been changed since is never played.

import { createHash } from "node:crypto";
import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import { hashOfVariables } from "./tools.js";

const RECORD = "finished.json";

interface BuildRecord {
  /** The environment variables that the build may have read, and a hash of their values then. */
  readonly variables: readonly string[];
  readonly values: string;
  readonly files: readonly (readonly [path: string, stamp: string, hash: string])[];
}

/** The checkout of a build, in its entry of the cache. */
export function sourceIn(entry: string): string {
  return join(entry, "source");
}

export function logIn(entry: string): string {
  return join(entry, "build.log");
}

/** The plain files of a checkout, without git's own. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((found) => {
    const path = join(folder, found.name);
    if (found.name === ".git") return [];
    return found.isDirectory() ? filesIn(path) : found.isFile() ? [path] : [];
  });
}

export async function hashOfFile(path: string, signal?: AbortSignal): Promise<string> {
  const hasher = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hasher, { signal });
  return hasher.read().toString("hex");
}

/** A file with the same stamp has not been touched, and need not be read again. */
function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : undefined;
}

export async function recordBuild(
  entry: string,
  variables: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  const files: [string, string, string][] = [];
  // An engine may add to a log that its build began.
  for (const path of filesIn(sourceIn(entry)).filter((file) => !/\.log$/i.test(file)))
    files.push([relative(entry, path), stampOf(path) ?? "", await hashOfFile(path, signal)]);
  const record: BuildRecord = { variables, values: hashOfVariables(variables), files };
  await writeFile(join(entry, RECORD), JSON.stringify(record), { flush: true });
}

function recordIn(entry: string): BuildRecord | undefined {
  if (!existsSync(join(entry, RECORD))) return undefined;
  try {
    return JSON.parse(readFileSync(join(entry, RECORD), "utf8"));
  } catch {
    // The record itself has been cut short.
    return undefined;
  }
}

export function isFinished(entry: string): boolean {
  return recordIn(entry) !== undefined;
}

/** Whether the build was finished, and all its files are still as it left them. */
export async function isIntact(entry: string, signal?: AbortSignal): Promise<boolean> {
  const record = recordIn(entry);
  for (const [path, stamp, hash] of record?.files ?? []) {
    const now = stampOf(join(entry, path));
    if (now === stamp) continue;
    if (now === undefined || (await hashOfFile(join(entry, path), signal)) !== hash) return false;
  }
  return record !== undefined;
}

/** Whether the variables that the build may have read still have the values that they had. */
export function fitsEnvironment(entry: string): boolean {
  const record = recordIn(entry);
  return record !== undefined && hashOfVariables(record.variables) === record.values;
}
