// Running a command of an engine's author, a build or a trainer, to its end, with its output in a log.

import { closeSync, openSync, writeSync } from "node:fs";
import { megabytes } from "../../input/limits.js";
import { guardingChildren } from "../../system/pool/children.js";
import { Program, type Launch } from "./program.js";

/** A log that is too long keeps its start, and this many characters of its end. */
const TAIL_LENGTH = 8000;
const TAIL_BYTES = 4 * TAIL_LENGTH;

export interface LoggedCommand {
  readonly launch: Launch;
  readonly limitSeconds: number;
  /** Where to set a longer limit, for the message. */
  readonly limitSetting: string;
  readonly log: string;
  readonly maxLogBytes: number;
  readonly signal?: AbortSignal;
  /** Called for standard output and for standard error. What it returns is given that stream's text. */
  readonly reader: () => (piece: string) => void;
}

async function runToItsEnd(
  { launch, limitSeconds, limitSetting, signal, reader }: LoggedCommand,
  log: (text: string) => void,
): Promise<string | undefined> {
  // Python would hold back what it prints to a pipe, and lose that when it is ended.
  const program = await Program.start({ ...launch, env: { PYTHONUNBUFFERED: "1", ...launch.env } });
  const { child } = program;
  // A command that asks a question fails at once.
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

/** Says why the command failed, if it did. It has ended by then, with all that it started. */
export async function runLogged(command: LoggedCommand): Promise<string | undefined> {
  const log = openSync(command.log, "w");
  let room = command.maxLogBytes - TAIL_BYTES;
  let tail = "";
  const write = (text: string): void => {
    if (tail === "" && Buffer.byteLength(text) <= room) room -= writeSync(log, text);
    else tail = (tail + text).slice(-TAIL_LENGTH);
  };
  try {
    const failure = await guardingChildren(() => runToItsEnd(command, write));
    const cut = `[cut at ${megabytes(command.maxLogBytes)}; the last lines follow]`;
    if (tail !== "") writeSync(log, `\n${cut}\n${tail}\n`);
    return failure;
  } finally {
    closeSync(log);
  }
}
