// Another program's process: started in a group of its own, with its arguments as plain text, and
// always ended.

import type { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeScratch } from "../../system/busy-files.js";
import { causeOf, InputError, quoted, RunError, shortageOf } from "../../system/errors.js";
import { wholeTurn } from "../../system/event-loop.js";
import { linkOrCopy } from "../../system/link.js";
import { packageFile } from "../../system/package.js";
import { childEnvironment } from "../../system/secrets.js";
import { announceChild } from "../../system/pool/children.js";
import { MARK_VARIABLE } from "../../system/pool/marked-processes.js";
import { killGroup, killOrphans } from "../../system/pool/process-group.js";
import type { EngineFault } from "../fault.js";
import { filled, type ExternalDefinition } from "./definition.js";
import { exitFault } from "./exit-fault.js";
import { spawnerOf } from "./spawner.js";

export interface Launch extends Pick<ExternalDefinition, "args" | "cwd" | "settings"> {
  readonly command: string;
  /** For the placeholders in the arguments and the settings. */
  readonly values: Readonly<Record<string, string>>;
  /** Added to our own environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** Whether it gets Node's message channel. */
  readonly channel?: boolean;
  /** Whether, on Windows, its standard input is a console and not a pipe. */
  readonly consoleInput?: boolean;
}

/** Takes a line that went to an engine (>), came from it (<), or from its standard error (!). */
export type Log = (direction: ">" | "<" | "!", text: string) => void;

const TAIL_LENGTH = 600;
const QUIT_MS = 500;

/** Its last output may still be in the pipes when it has exited, and a stray child may hold them open. */
const DRAIN_MS = 200;

/** A working directory with this instance's own settings files, and links to all the rest. */
function instanceFolder({ cwd, settings, values }: Launch): string | undefined {
  if (Object.keys(settings).length === 0) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "damarena-engine-"));
  for (const name of readdirSync(cwd).filter((entry) => !Object.hasOwn(settings, entry))) {
    linkOrCopy(join(cwd, name), join(folder, name));
  }
  for (const [name, text] of Object.entries(settings))
    writeFileSync(join(folder, name), filled(text, values));
  return folder;
}

/** The program to start, and its arguments. */
function commandLine({ command, args, values, consoleInput = false }: Launch): [string, string[]] {
  const words = args.map((word) => filled(word, values));
  if (!consoleInput || process.platform !== "win32") return [command, words];
  return [
    process.execPath,
    [packageFile("dist/engines/external/console-worker.js"), command, ...words],
  ];
}

function cannotStart(command: string, error: unknown): Error {
  const shortage = shortageOf(error);
  return shortage === undefined
    ? new InputError(`cannot start ${quoted(command)}: ${causeOf(error)}`)
    : new RunError(shortage);
}

export class Program {
  /** Resolves once the process has ended, with the fault to report if it was not asked to quit. */
  readonly ended: Promise<EngineFault>;
  private tail = "";
  private forced = false;

  private constructor(
    readonly child: ChildProcess,
    private readonly pid: number,
    folder: string | undefined,
    mark: string,
    log: Log | undefined,
  ) {
    announceChild({ pid, started: true, folder, mark });
    // Writing to a dead engine fails, and its exit already says so.
    child.on("error", () => {}).stdin?.on("error", () => {});
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.tail = (this.tail + text.slice(-TAIL_LENGTH)).slice(-TAIL_LENGTH);
      log?.("!", text);
    });
    child.once("exit", () => {
      killOrphans(pid);
      const timer = setTimeout(() => child.stdio.forEach((pipe) => pipe?.destroy()), DRAIN_MS);
      child.once("close", () => clearTimeout(timer));
    });
    this.ended = new Promise((resolve) => {
      child.once("close", (status, signal) => {
        if (folder !== undefined) removeScratch(folder);
        announceChild({ pid, started: false });
        resolve(exitFault(status, signal));
      });
    });
  }

  static async start(launch: Launch, log?: Log): Promise<Program> {
    const { command, channel = false } = launch;
    const mark = randomUUID();
    let folder: string | undefined;
    try {
      folder = instanceFolder(launch);
      const [program, args] = commandLine(launch);
      const child = spawnerOf(program).spawn(program, args, {
        cwd: folder ?? launch.cwd,
        env: { ...childEnvironment(), ...launch.env, [MARK_VARIABLE]: mark },
        // Some engines spin if their input is closed, so even one that never reads it gets a pipe.
        stdio: ["pipe", "pipe", "pipe", ...(channel ? ["ipc" as const] : [])],
        detached: process.platform !== "win32",
        windowsHide: true,
      });
      if (child.pid !== undefined) return new Program(child, child.pid, folder, mark, log);
      throw await new Promise((resolve) => child.once("error", resolve));
    } catch (error) {
      if (folder !== undefined) removeScratch(folder);
      throw cannotStart(command, error);
    }
  }

  /** For a program that does not speak on its standard output. */
  drainOutput(): void {
    this.child.stdout?.resume();
  }

  /** Standard error is a pipe of its own and may lag behind the reply, so this waits a turn of the event loop. */
  async evidence(): Promise<string> {
    await wholeTurn();
    const tail = this.tail.trim();
    return tail === "" ? "" : `its standard error ends ${JSON.stringify(tail)}`;
  }

  /** To be called once it has been asked to quit. Says whether it did so in time. */
  async end(): Promise<boolean> {
    const timer = setTimeout(() => {
      this.forced = (this.child.exitCode ?? this.child.signalCode) === null;
      if (this.forced) killGroup(this.pid);
    }, QUIT_MS);
    await this.ended;
    clearTimeout(timer);
    return !this.forced;
  }
}
