// Runs a user's build or trainer command to completion, and writes its output to a log.

import { closeSync, openSync, writeSync } from "node:fs";
import { megabytes } from "../../input/limits.js";
import { guardingChildren } from "../../system/pool/children.js";
import { Program, type Launch } from "./program.js";

/** If a log is too long, its middle is dropped, and this many characters at its end are kept. */
const TAIL_LENGTH = 8000;
const TAIL_BYTES = 4 * TAIL_LENGTH;

export interface LoggedCommand {
  readonly launch: Launch;
  readonly limitSeconds: number;
  /** The name of the setting that raises the time limit, for the error message. */
  readonly limitSetting: string;
  readonly log: string;
  readonly maxLogBytes: number;
  readonly signal?: AbortSignal;
  /** Creates a callback that receives output. Called once for stdout and once for stderr. */
  readonly reader: () => (piece: string) => void;
}

async function runToCompletion(
  { launch, limitSeconds, limitSetting, signal, reader }: LoggedCommand,
  log: (text: string) => void,
): Promise<string | undefined> {
  // Without PYTHONUNBUFFERED, Python buffers what it writes to a pipe, and the buffered text is
  // lost if the process is killed.
  const program = await Program.start({ ...launch, env: { PYTHONUNBUFFERED: "1", ...launch.env } });
  const { child } = program;
  // Close the input, so that a command that asks a question fails at once instead of waiting.
  child.stdin?.end();

  let failure: unknown;
  const end = (): void => void program.end();
  const readers = [child.stdout, child.stderr].map((stream) => {
    const read = reader();
    stream?.setEncoding("utf8").on("data", (piece: string) => {
      try {
        log(piece);
        read(piece);
      } catch (error) {
        failure ??= error;
        end();
      }
    });
    return read;
  });

  const timeUp = AbortSignal.timeout(Math.ceil(1000 * limitSeconds));
  for (const stop of [timeUp, signal]) stop?.addEventListener("abort", end);
  if (signal?.aborted === true) end();
  const { message } = await program.ended;
  for (const stop of [timeUp, signal]) stop?.removeEventListener("abort", end);
  for (const read of readers) read("\n");

  if (failure !== undefined) throw failure;
  if (child.exitCode === 0) return undefined;
  return timeUp.aborted
    ? `it did not finish within ${limitSeconds} s; ${limitSetting} allows longer`
    : message;
}

/** Runs the command until it and its children have ended. Returns the reason if it failed. */
export async function runLogged(command: LoggedCommand): Promise<string | undefined> {
  const log = openSync(command.log, "w");
  let room = command.maxLogBytes - TAIL_BYTES;
  let tail = "";
  const write = (text: string): void => {
    if (tail === "" && Buffer.byteLength(text) <= room) room -= writeSync(log, text);
    else tail = (tail + text).slice(-TAIL_LENGTH);
  };
  try {
    const failure = await guardingChildren(() => runToCompletion(command, write));
    const cut = `[cut at ${megabytes(command.maxLogBytes)}; the last lines follow]`;
    if (tail !== "") writeSync(log, `\n${cut}\n${tail}\n`);
    return failure;
  } finally {
    closeSync(log);
  }
}
