// Other people's programs, measured from outside by what they print.

import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { execute, FOLDER, secondsOf } from "./measure.js";

export const START = "W:W31-50:B1-20";

/** One thread and 16 MiB of hash, with no book and no tables. */
const SCAN_SETTINGS = `book = false
book-margin = 0
threads = 1
tt-size = 20
bb-size = 0
dxp-server = false
dxp-host = 127.0.0.1
dxp-port = 27531
dxp-initiator = false
dxp-time = 1
dxp-moves = 0
dxp-board = false
dxp-search = false
`;

export async function mobyPerftSeconds(
  program: string,
  depth: number,
  fen: string,
): Promise<number> {
  const { stdout } = await execute(program, ["-b", "-c", String(depth), fen]);
  return Number([...stdout.matchAll(/([\d.]+) sec/g)].at(-1)?.[1]);
}

/** Its profiling mode searches one position and exits. */
export async function mobySecondsPerNode(program: string): Promise<number> {
  const cwd = mkdtempSync(join(FOLDER, "moby-"));
  const args = ["-t", "20", "-c", "127.0.0.1", "-o", START];
  const seconds = await secondsOf(() => execute(resolve(program), args, { cwd }));
  const nodes = /nodes total=(\d+)/.exec(readFileSync(join(cwd, "engine.log"), "utf8"))?.[1];
  return seconds / Number(nodes);
}

/** In its text mode each depth gives a line with the score, the nodes and the seconds. */
export async function scanSecondsPerNode(program: string): Promise<number> {
  const cwd = mkdtempSync(join(FOLDER, "scan-"));
  symlinkSync(resolve(dirname(program), "data"), join(cwd, "data"));
  writeFileSync(join(cwd, "scan.ini"), SCAN_SETTINGS);
  const scan = spawn(resolve(program), {
    cwd,
    stdio: ["pipe", "pipe", "inherit"],
    timeout: 60_000,
  });
  scan.stdin.write("time 3\ng\n");
  let secondsPerNode = Number.NaN;
  for await (const line of createInterface(scan.stdout)) {
    const [, nodes, seconds] = /^ *\d+\/\S+ +\S+ +(\d+) +([\d.]+)/.exec(line) ?? [];
    if (nodes !== undefined) secondsPerNode = Number(seconds) / Number(nodes);
    if (line.startsWith("I play")) scan.kill();
  }
  return secondsPerNode;
}
