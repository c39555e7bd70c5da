// An external program's process. It runs in its own process group, without a shell, and is always
// cleaned up.

import type { ChildProcess } from "node:child_process";
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeScratch } from "../../system/busy-files.js";
import { causeOf, InputError, quoted, RunError, shortageOf } from "../../system/errors.js";
import { linkOrCopy } from "../../system/link.js";
import { packageFile } from "../../system/package.js";
import { childEnvironment } from "../../system/secrets.js";
import { announceChild } from "../../system/pool/children.js";
import { MARK_VARIABLE, newMark } from "../../system/pool/marked-processes.js";
import { killGroup, killOrphans } from "../../system/pool/process-group.js";
import type { EngineFault } from "../fault.js";
import { filled, type ExternalDefinition } from "./definition.js";
import { exitFault } from "./exit-fault.js";
import { spawnerOf } from "./spawner.js";

export interface Launch extends Pick<ExternalDefinition, "args" | "cwd" | "settings"> {
  readonly command: string;
  /** The values for the placeholders in the arguments and the settings files. */
  readonly values: Readonly<Record<string, string>>;
  /** Environment variables to add to our own. */
  readonly env?: Readonly<Record<string, string>>;
  /** Whether the process gets a Node IPC channel. */
  readonly channel?: boolean;
  /** Whether the process gets a console as its standard input on Windows, instead of a pipe. */
  readonly consoleInput?: boolean;
}

/**
 * Logs a line of an engine's standard input (>), standard output (<) or standard error (!), or a
 * mark that damarena adds (=).
 */
export type Log = (direction: ">" | "<" | "!" | "=", text: string) => void;

const TAIL_LENGTH = 600;
const QUIT_MS = 500;

/**
 * How long to keep reading the pipes after the process exits. A limit is needed, because a child of
 * the process could keep the pipes open forever.
 */
const DRAIN_MS = 200;

/**
 * Creates a working directory for one engine process. It holds that process's settings files, and
 * links to everything else in `cwd`.
 */
export function instanceFolder(
  { cwd, settings, values }: Launch,
  parent = tmpdir(),
): string | undefined {
  if (Object.keys(settings).length === 0) return undefined;
  const folder = mkdtempSync(join(parent, "damarena-engine-"));
  for (const name of readdirSync(cwd).filter((entry) => !Object.hasOwn(settings, entry))) {
    linkOrCopy(join(cwd, name), join(folder, name));
  }
  for (const [name, text] of Object.entries(settings))
    writeFileSync(join(folder, name), filled(text, values));
  return folder;
}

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
  /** Resolves when the process ends, with the fault to report if the exit was unexpected. */
  readonly ended: Promise<EngineFault>;
  /** The last text that the process wrote to standard error. */
  errorTail = "";
  private forced = false;

  private constructor(
    readonly child: ChildProcess,
    private readonly pid: number,
    folder: string | undefined,
    mark: string,
    log: Log | undefined,
  ) {
    announceChild({ pid, started: true, folder, mark });
    // Ignore write errors from a dead engine, because its exit is reported anyway.
    child.on("error", () => {}).stdin?.on("error", () => {});
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.errorTail = (this.errorTail + text.slice(-TAIL_LENGTH)).slice(-TAIL_LENGTH);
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
    const mark = newMark();
    let folder: string | undefined;
    try {
      folder = instanceFolder(launch);
      const [program, args] = commandLine(launch);
      const child = spawnerOf(program).spawn(program, args, {
        cwd: folder ?? launch.cwd,
        env: { ...childEnvironment(), ...launch.env, [MARK_VARIABLE]: mark },
        // Always give the engine an input pipe, because some engines busy-loop on a closed input.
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

  /**
   * Waits for a process that has been asked to quit, and kills the process after `QUIT_MS`. Returns
   * true if the process quit by itself.
   */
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
