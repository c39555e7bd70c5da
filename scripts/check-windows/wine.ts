// A Windows to run programs in: wine, a prefix of its own, and Node for Windows.

import { strict as assert } from "node:assert";
import { execFileSync, spawn, spawnSync, type ChildProcess } from "node:child_process";
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SCRATCH = mkdtempSync(join(tmpdir(), "damarena-windows-"));

/** Node 24 does not start under wine 8. */
const NODE_PACKAGE = "nodejs=22";
const NODE_FOLDER = join(ROOT, "node_modules/.cache/windows-node");

/** No wait in the check is anywhere near this long, unless something hangs. */
const HANG_MS = 300_000;

const env = {
  ...process.env,
  WINEPREFIX: join(SCRATCH, "prefix"),
  WINEDEBUG: "-all",
  // Otherwise wine offers to download .NET and a browser, and adds to the desktop's menus.
  WINEDLLOVERRIDES: "mscoree=;mshtml=;winemenubuilder.exe=",
  // Wine gives a hidden console no title, and Node may abort when it reads an empty one.
  NODE_OPTIONS: "--title=node",
  DAMARENA_CACHE: windowsPath(join(SCRATCH, "cache")),
};

/** The prefix's own drive C, whose Temp folder the programs in it use. */
export const DRIVE_C = join(env.WINEPREFIX, "drive_c");

process.on("exit", () => {
  // This ends the programs of our prefix, and of no other.
  for (const flag of ["--kill", "--wait"]) spawnSync("wineserver", [flag], { env });
  rmSync(SCRATCH, { recursive: true, force: true });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

/** Puts a folder on the PATH of the programs that are started from now on. */
export function addToWindowsPath(folder: string): void {
  Object.assign(env, { WINEPATH: windowsPath(folder) });
}

/** Wine shows the whole file system as drive Z. */
export function windowsPath(path: string): string {
  return `Z:${path.replaceAll("/", "\\")}`;
}

function need(program: string, advice: string): void {
  if (spawnSync(program, ["--version"], { env }).status === 0) return;
  console.error(`this check needs ${program}; ${advice}`);
  process.exit(2);
}

export async function until(
  what: string,
  condition: () => boolean | Promise<boolean>,
): Promise<void> {
  const start = performance.now();
  while (!(await condition())) {
    assert(performance.now() - start < HANG_MS, `waited in vain until ${what}`);
    await sleep(100);
  }
}

/**
 * Debian's wine does not reserve the fixed addresses that a Windows program needs, so a heap that is
 * placed at random can lie on them and fail a start. Some containers do not allow fixed placing.
 */
const WINE: readonly [string, ...string[]] =
  spawnSync("setarch", ["-R", "true"]).status === 0 ? ["setarch", "-R", "wine"] : ["wine"];

export interface Started {
  readonly child: ChildProcess;
  /** Its exit status. */
  readonly done: Promise<number | null>;
  stdout(encoding?: BufferEncoding): string;
  stderr(): string;
}

/** Its output goes to files, because Node for Windows cannot write to a Unix pipe. */
export function startInWine(words: readonly string[], cwd = SCRATCH): Started {
  const folder = mkdtempSync(join(SCRATCH, "output-"));
  const [out, err] = [join(folder, "out"), join(folder, "err")];
  const handles = [out, err].map((file) => openSync(file, "w"));
  const child = spawn(WINE[0], [...WINE.slice(1), ...words], {
    cwd,
    env,
    stdio: ["ignore", ...handles],
    timeout: HANG_MS,
    killSignal: "SIGKILL",
  });
  for (const handle of handles) closeSync(handle);
  return {
    child,
    done: new Promise((resolve, reject) => child.on("exit", resolve).on("error", reject)),
    stdout: (encoding = "utf8") => readFileSync(out, encoding),
    stderr: () => readFileSync(err, "utf8"),
  };
}

/** The file names of the programs that run in the prefix. */
export async function runningPrograms(): Promise<string[]> {
  const listing = startInWine(["wmic", "process", "get", "name"]);
  await listing.done;
  const names =
    listing
      .stdout("utf16le")
      .toLowerCase()
      .match(/\S+\.exe/g) ?? [];
  assert(
    names.some((name) => name === "wmic.exe"),
    `wmic lists no programs: ${listing.stderr()}`,
  );
  return names;
}

/** Makes a prefix that calls itself Windows 10, and returns wine's version. */
export async function setUpWine(): Promise<string> {
  need("wine", 'on Debian or Ubuntu, type "sudo apt-get install wine wine64"');
  const setUp = startInWine(["winecfg", "-v", "win10"]);
  assert.equal(await setUp.done, 0, setUp.stderr());
  // Wine's services would otherwise stop and start again between any two commands.
  execFileSync("wineserver", ["--wait"], { env });
  execFileSync("wineserver", ["--persistent"], { env, stdio: "ignore" });
  return execFileSync("wine", ["--version"], { env, encoding: "utf8", stdio: "pipe" }).trim();
}

/** conda-forge's Node for Windows, which is fetched once. */
export function windowsNode(): string {
  const node = join(NODE_FOLDER, "node.exe");
  if (existsSync(node)) return node;
  need("micromamba", "install it, or give the node.exe of Node 22 for Windows with --node FILE");
  const flags =
    "--yes --quiet --platform win-64 --override-channels --channel conda-forge --no-deps";
  rmSync(NODE_FOLDER, { recursive: true, force: true });
  execFileSync("micromamba", [
    "create",
    "--prefix",
    NODE_FOLDER,
    ...flags.split(" "),
    NODE_PACKAGE,
  ]);
  return node;
}
