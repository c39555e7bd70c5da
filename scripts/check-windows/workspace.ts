// damarena as installed for Windows, and a folder in which to use it.

import { strict as assert } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { version as esbuildVersion } from "esbuild";
import { stringify } from "smol-toml";
import type { Report } from "../../src/index.js";
import { addToWindowsPath, ROOT, SCRATCH, startInWine, windowsPath, type Started } from "./wine.js";

/** The paths are Windows paths. */
export interface Installation {
  readonly node: string;
  readonly main: string;
  readonly library: string;
}

function npm(cwd: string, ...args: string[]): string {
  return execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" });
}

/** Packs the work tree, and installs that with the packages for Windows. No install script runs. */
export function install(node: string): Installation {
  const project = join(SCRATCH, "Program Files");
  mkdirSync(project);
  // Wine 8 cannot run esbuild's native program, so its WebAssembly build is installed in its place.
  // That starts `node` from the PATH.
  addToWindowsPath(dirname(node));
  const overrides = { esbuild: `npm:esbuild-wasm@${esbuildVersion}` };
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, overrides }));
  const [{ filename }]: [{ filename: string }] = JSON.parse(
    npm(ROOT, "pack", "--json", "--pack-destination", SCRATCH),
  );
  const flags = "--ignore-scripts --os=win32 --cpu=x64 --no-audit --no-fund".split(" ");
  npm(project, "install", ...flags, join(SCRATCH, filename));
  const dist = join(project, "node_modules/damarena/dist");
  return {
    node: windowsPath(node),
    main: windowsPath(join(dist, "cli/main.js")),
    library: windowsPath(join(dist, "index.js")),
  };
}

export class Workspace {
  /** Its name has the awkward characters of real folders, which break badly quoted commands. */
  readonly folder = mkdtempSync(join(SCRATCH, "José's games & (tests) "));

  constructor(readonly installation: Installation) {}

  path(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  /** With the line ends of Windows. */
  write(name: string, text: string): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text.replaceAll("\n", "\r\n"));
  }

  define(name: string, settings: object): void {
    this.write(`engines/${name}.toml`, stringify(settings));
  }

  /** `command` is split at spaces. */
  start(command: string): Started {
    const { node, main } = this.installation;
    return startInWine([node, main, ...command.split(" ")], this.folder);
  }

  async succeed(command: string): Promise<string> {
    const started = this.start(command);
    assert.equal(
      await started.done,
      0,
      `${command}\n${started.stdout().slice(0, 1500)}\n${started.stderr()}`,
    );
    return started.stdout();
  }

  async json<Document>(command: string): Promise<Document> {
    return JSON.parse(await this.succeed(`${command} --json`));
  }

  /** Plays a run to its end, which must have so many games and no forfeit. */
  async play(command: string, games: number): Promise<Report> {
    const report = await this.json<Report>(command);
    const forfeits = report.players.flatMap((player) => Object.keys(player.forfeits));
    assert.deepEqual([report.status, report.games, forfeits], ["finished", games, []]);
    return report;
  }

  /** The moves and results of the last run's games. */
  async games(): Promise<string[]> {
    return gamesIn(await this.succeed("export"));
  }
}

/** The move text of each game, in no order of play. */
export function gamesIn(pdn: string): string[] {
  const games = pdn.split(/(?:^\[.*\r?\n)+/m).map((text) => text.replace(/\s+/g, " ").trim());
  return games.filter(Boolean).toSorted();
}

/** The games that the checkout plays for this command on this system, without wine. */
export function nativeGames(command: string): string[] {
  const cwd = mkdtempSync(join(SCRATCH, "native-"));
  const run = (words: string): string =>
    execFileSync(process.execPath, [join(ROOT, "dist/cli/main.js"), ...words.split(" ")], {
      cwd,
      encoding: "utf8",
      stdio: "pipe",
    });
  run(command);
  return gamesIn(run("export"));
}
