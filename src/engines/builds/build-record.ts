// The build record is a file that is written last, to mark a build as finished. It has the hash of
// every file of the build, so that a build that was modified later is never used in a game.

import { createHash } from "node:crypto";
import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import { contentHash } from "../../system/content-hash.js";
import { childEnvironment } from "../../system/secrets.js";

const RECORD = "finished.json";

/** A larger file is treated as data, and is not searched for environment variable names. */
const MAX_SCRIPT_BYTES = 4 << 20;

/** A shell sets these variables itself, so differences in them are ignored. */
const SHELL_VARIABLE = /^(PWD|OLDPWD|SHLVL|_)$/;

/** Maps the name of each environment variable to a hash of its value. */
type Environment = Readonly<Record<string, string>>;

interface BuildRecord {
  readonly command: readonly string[];
  /** The files that existed before the build command ran. */
  readonly sources: readonly string[];
  readonly environment: Environment;
  readonly files: readonly (readonly [path: string, stamp: string, hash: string])[];
}

export function sourceIn(entry: string): string {
  return join(entry, "source");
}

export function logIn(entry: string): string {
  return join(entry, "build.log");
}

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

/** Returns a file's size and times. If these are unchanged, the file is not hashed again. */
function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : undefined;
}

function currentEnvironment(): Environment {
  const variables = Object.entries(childEnvironment()).filter(
    ([name]) => !SHELL_VARIABLE.test(name),
  );
  return Object.fromEntries(
    variables.map(([name, value = ""]) => [name, contentHash(value).slice(0, 16)]),
  );
}

export async function recordBuild(
  entry: string,
  { command, sources }: Pick<BuildRecord, "command" | "sources">,
  signal?: AbortSignal,
): Promise<void> {
  const files: [string, string, string][] = [];
  // Logs are not hashed, because an engine may append to a log that its build created.
  for (const path of filesIn(sourceIn(entry)).filter((file) => !/\.log$/i.test(file)))
    files.push([relative(entry, path), stampOf(path) ?? "", await hashOfFile(path, signal)]);
  const record: BuildRecord = {
    command,
    sources: sources.map((path) => relative(entry, path)),
    environment: currentEnvironment(),
    files,
  };
  await writeFile(join(entry, RECORD), JSON.stringify(record), { flush: true });
}

function recordIn(entry: string): BuildRecord | undefined {
  try {
    return JSON.parse(readFileSync(join(entry, RECORD), "utf8"));
  } catch {
    // The record is missing or truncated, so the build counts as unfinished.
    return undefined;
  }
}

export function isFinished(entry: string): boolean {
  return recordIn(entry) !== undefined;
}

export async function isIntact(entry: string, signal?: AbortSignal): Promise<boolean> {
  const record = recordIn(entry);
  for (const [path, stamp, hash] of record?.files ?? []) {
    const now = stampOf(join(entry, path));
    if (now === stamp) continue;
    if (now === undefined || (await hashOfFile(join(entry, path), signal)) !== hash) return false;
  }
  return record !== undefined;
}

function differences(one: Environment, other: Environment): string[] {
  return Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);
}

/**
 * Returns the variables in `names` that the build command or a source file mentions. The build may
 * have read these variables.
 */
function variablesRead(
  entry: string,
  { command, sources }: BuildRecord,
  names: readonly string[],
): string[] {
  const unseen = new Set(command.length === 0 ? [] : names);
  const asked = [...unseen];
  const scan = (text: string): void => {
    for (const [word] of text.matchAll(/\w+/g)) unseen.delete(word);
  };
  scan(command.join(" "));
  for (const path of sources.map((source) => join(entry, source))) {
    if (unseen.size === 0) break;
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? Infinity;
    const text = size > MAX_SCRIPT_BYTES ? "" : readFileSync(path, "latin1");
    if (!text.includes("\0")) scan(text);
  }
  return asked.filter((name) => !unseen.has(name));
}

/** Whether every environment variable that the build may have read still has the same value. */
export function fitsEnvironment(entry: string): boolean {
  const record = recordIn(entry);
  if (record === undefined) return false;
  const changed = differences(record.environment, currentEnvironment());
  return variablesRead(entry, record, changed).length === 0;
}

/** Whether two builds agree on every environment variable that both may have read. */
export function hadSameEnvironment(one: string, other: string): boolean {
  const [first, second] = [recordIn(one), recordIn(other)];
  if (first === undefined || second === undefined) return true;
  const read = variablesRead(one, first, differences(first.environment, second.environment));
  return variablesRead(other, second, read).length === 0;
}
