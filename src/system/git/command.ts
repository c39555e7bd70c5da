// Every call to git goes through this file.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { codeOf, InputError } from "../errors.js";
import { announceChild, guardingChildren } from "../pool/children.js";
import { killGroup } from "../pool/process-group.js";
import { withProgressNotes } from "../progress-notes.js";
import { childEnvironment } from "../secrets.js";

const REMOTE_LIMIT_MS = 10 * 60 * 1000;
const MAX_REASON_LINES = 12;

export interface GitOptions {
  readonly signal?: AbortSignal;
  readonly input?: string;
  /**
   * Set this if the command may use the network, which gives the command a time limit. The text
   * describes the work in messages, as in "fetching URL".
   */
  readonly remoteWork?: string;
  readonly limitMs?: number;
}

/** Thrown when git fails. The message is git's own explanation. */
class GitError extends InputError {
  constructor(
    message: string,
    readonly status: number | null,
  ) {
    super(message);
  }
}

/** Extracts git's error message, without its hints and without the credentials in any URL. */
function reasonIn(stderr: string): string {
  return stderr
    .replace(/\/\/[^/\s]*@/g, "//")
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^(fatal|error): /, "").trim())
    .filter((line) => line !== "" && !/^(hint: |Cloning into |Submodule .* registered)/.test(line))
    .slice(0, MAX_REASON_LINES)
    .join("\n");
}

async function run(folder: string, args: readonly string[], options: GitOptions): Promise<string> {
  const { signal, input, remoteWork, limitMs = REMOTE_LIMIT_MS } = options;
  signal?.throwIfAborted();
  if (!existsSync(folder)) throw new InputError(`${folder}: no such folder`);
  // A separate process group lets us kill git's child processes too. But ssh cannot ask for a
  // passphrase from such a group, so do not use one on a terminal.
  const detached = remoteWork !== undefined && !process.stdin.isTTY && process.platform !== "win32";
  const child = spawn("git", args, {
    cwd: folder,
    env: { ...childEnvironment(), GIT_TERMINAL_PROMPT: "0", GIT_LFS_SKIP_SMUDGE: "0" },
    detached,
    windowsHide: true,
  });
  const pid = Number(child.pid);
  if (detached && child.pid !== undefined) announceChild({ pid, started: true });
  await once(child, "spawn").catch((error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw error;
    throw new InputError("git is needed for this, and is not installed");
  });

  let [stdout, stderr, timedOut] = ["", "", false];
  child.stdout.setEncoding("utf8").on("data", (text: string) => (stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
  child.stdin.on("error", () => {}).end(input);
  // SIGTERM lets git remove its lock files.
  const stop = (): void => {
    if (process.platform === "win32") killGroup(pid);
    else child.kill();
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  };
  const timeUp = (): void => {
    timedOut = true;
    stop();
  };
  const timer = remoteWork === undefined ? undefined : setTimeout(timeUp, limitMs);
  signal?.addEventListener("abort", stop);
  if (signal?.aborted === true) stop();
  await once(child, "close");
  clearTimeout(timer);
  signal?.removeEventListener("abort", stop);
  if (detached && child.exitCode !== 0) killGroup(pid);
  if (detached) announceChild({ pid, started: false });

  signal?.throwIfAborted();
  if (child.exitCode === 0 && !timedOut) return stdout;
  const reason = timedOut
    ? `git did not finish within the limit of ${limitMs / 60_000} minutes`
    : reasonIn(stderr) || `git ended with ${child.signalCode ?? `status ${child.exitCode}`}`;
  throw new GitError(reason, child.exitCode);
}

/** Returns git's output without its last line break. Throws a `GitError` if git fails. */
export async function git(
  folder: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<string> {
  const { remoteWork } = options;
  const start = (): Promise<string> => run(folder, args, options);
  const output = await (remoteWork === undefined
    ? start()
    : withProgressNotes(
        (seconds) => `Git is still ${remoteWork}, after ${seconds} s.`,
        () => guardingChildren(start),
      ));
  return output.replace(/\n$/, "");
}

/** Runs a git query. Returns `undefined` if git exits with status 1, which means "not found". */
export function askGit(folder: string, args: readonly string[]): Promise<string | undefined> {
  return git(folder, args).catch((error: unknown) => {
    if (error instanceof GitError && error.status === 1) return undefined;
    throw error;
  });
}
