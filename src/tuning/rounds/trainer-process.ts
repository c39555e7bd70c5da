// Running the command of an engine's author once, with its output going to a log.

import { closeSync, openSync, writeSync } from "node:fs";
import { Program, type Launch } from "../../engines/external/program.js";
import { megabytes } from "../../input/limits.js";
import { guardingChildren } from "../../system/pool/children.js";
import type { TrainerOutput } from "./trainer-output.js";

const LONGEST_LOG_BYTES = 64 * 1024 * 1024;

export interface TrainerRun {
  readonly launch: Launch;
  readonly limitSeconds: number;
  readonly log: string;
  readonly output: TrainerOutput;
  readonly signal?: AbortSignal;
  readonly onOutput: () => void;
}

async function runToItsEnd(
  { launch, limitSeconds, output, signal, onOutput }: TrainerRun,
  log: (text: string) => void,
): Promise<string | undefined> {
  // Python would hold back what it prints to a pipe, and lose that when it is ended.
  const program = await Program.start({ ...launch, env: { PYTHONUNBUFFERED: "1" } });
  const { child } = program;
  // A trainer that asks a question fails at once.
  child.stdin?.end();

  let trouble: unknown;
  const end = (): void => void program.end();
  const readers = [child.stdout, child.stderr].map((stream) => {
    const read = output.reader();
    stream?.setEncoding("utf8").on("data", (piece: string) => {
      try {
        log(piece);
        read(piece);
        onOutput();
      } catch (error) {
        trouble ??= error;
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

  if (trouble !== undefined) throw trouble;
  if (child.exitCode === 0) return undefined;
  return timeUp.aborted
    ? `it did not finish within ${limitSeconds} s; timeout under [training] allows longer`
    : message;
}

/** Says why the trainer failed, if it did. It has ended by then, with all that it started. */
export async function runTrainer(run: TrainerRun): Promise<string | undefined> {
  const log = openSync(run.log, "w");
  let bytes = 0;
  try {
    const failure = await guardingChildren(() =>
      runToItsEnd(run, (text) => {
        if (bytes < LONGEST_LOG_BYTES) bytes += writeSync(log, text);
      }),
    );
    if (bytes >= LONGEST_LOG_BYTES) {
      const cut = `[cut at ${megabytes(LONGEST_LOG_BYTES)}; the last lines follow]`;
      writeSync(log, `\n${cut}\n${run.output.notes.output}\n`);
    }
    return failure;
  } finally {
    closeSync(log);
  }
}
