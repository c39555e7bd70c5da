// Runs the command-line tool as a user would, in a folder that is removed afterwards.

import { execFile, spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { packageFile } from "../../src/system/package.js";

/** A built checkout. Its name keeps its files apart from another's, whose formats may differ. */
export interface Build {
  readonly name: string;
  readonly main: string;
}

export const MAIN = packageFile("dist/cli/main.js");
export const OWN: Build = { name: "own", main: MAIN };
export const FOLDER = mkdtempSync(join(tmpdir(), "damarena-benchmark-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true, force: true }));

export const execute = promisify(execFile);

export interface Measured<T> {
  readonly data: T;
  readonly wallSeconds: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
}

export async function damarena<T>(
  command: string,
  { main }: Build = OWN,
  env: object = {},
): Promise<Measured<T>> {
  const usageFile = join(FOLDER, "usage.json");
  const probe = new URL("usage.js", import.meta.url).href;
  const startMs = performance.now();
  const { stdout } = await execute(
    process.execPath,
    ["--import", probe, main, ...command.split(" "), "--json"],
    { cwd: FOLDER, env: { ...process.env, ...env, BENCHMARK_USAGE: usageFile }, maxBuffer: 1e8 },
  );
  const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(usageFile, "utf8"));
  return {
    data: JSON.parse(stdout),
    wallSeconds: (performance.now() - startMs) / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: usage.maxRSS / 1024,
  };
}

/** Runs a program until `use` is done. It gets the first match of `ready` in the program's output. */
export async function whileRunning<T>(
  [program = "", ...args]: readonly string[],
  ready: RegExp,
  use: (match: string) => Promise<T>,
): Promise<T> {
  const child: ChildProcessWithoutNullStreams = spawn(program, args, { cwd: FOLDER });
  const match = await new Promise<string>((resolve, reject) => {
    const look = (chunk: Buffer): void => {
      const found = ready.exec(chunk.toString());
      if (found !== null) resolve(found[0]);
    };
    child.stdout.on("data", look);
    child.stderr.on("data", look);
    child.on("error", reject).on("exit", () => reject(new Error(`${program} ended early`)));
  });
  try {
    return await use(match);
  } finally {
    if (child.kill()) await once(child, "exit");
  }
}

export type Timing = () => Promise<number>;

/**
 * Noise only ever adds time, so the fastest of a few tries is the most accurate. The measurements
 * take turns, so that a busy moment affects them all.
 */
export async function leastOf(tries: number, ...timings: Timing[]): Promise<number[]> {
  const least: number[] = [];
  for (let count = 0; count < tries; count++) {
    for (const [index, timing] of timings.entries())
      least[index] = Math.min(least[index] ?? Infinity, await timing());
  }
  return least;
}

export async function secondsOf(work: () => unknown): Promise<number> {
  const startMs = performance.now();
  await work();
  return (performance.now() - startMs) / 1000;
}

export function show(what: string, value: number, unit: string): void {
  const figure = value.toLocaleString("en", { maximumSignificantDigits: 3 });
  console.log(`${what.padEnd(64)} ${figure.padStart(10)} ${unit}`);
}
