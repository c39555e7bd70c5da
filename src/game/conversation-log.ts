import { appendFileSync, closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import type { Log } from "../engines/external/program.js";
import { causeOf, InputError } from "../system/errors.js";
import { refuseDatabase } from "../system/output-file.js";

export function checkLogFile(file: string): void {
  refuseDatabase(file);
  try {
    mkdirSync(dirname(file), { recursive: true });
    closeSync(openSync(file, "a"));
  } catch (error) {
    throw new InputError(`${file}: cannot write the log: ${causeOf(error)}`);
  }
}

/** Appends each line with its time. Threads can share the file, since each write is whole lines. */
export function conversationLog(file: string, speaker: string): Log {
  const label = speaker.replace(/\p{Cc}/gu, " ");
  return (direction, text) => {
    const prefix = `${new Date().toISOString()} ${label} ${direction} `;
    const lines = text.replace(/\n$/, "").split("\n");
    try {
      appendFileSync(file, lines.map((line) => `${prefix}${line}\n`).join(""));
    } catch {
      // A failure to write the log, such as a full disk, must not affect the game.
    }
  };
}
