// A program that sends a file of Hub commands to an engine: feed-worker.js FILE COMMAND [ARG...]
//
// Many engines read their input during a search, to look for `stop`. If such an engine gets a whole
// file at once, it drops the later commands, or exits at the end of the file. So this program holds
// each line back until the search before it has ended. COMMAND may be a debugger that starts the
// engine.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { createInterface } from "node:readline";
import { causeOf } from "../../system/errors.js";

function fail(what: string, error: unknown): never {
  process.stderr.write(`damarena: cannot ${what}: ${causeOf(error)}\n`);
  process.exit(2);
}

function linesOf(file: string): string[] {
  try {
    return readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);
  } catch (error) {
    return fail(`read ${file}`, error);
  }
}

const [file = "", command = "", ...args] = process.argv.slice(2);
const lines = linesOf(file);
const engine = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
let searching = false;

function sendDueLines(): void {
  for (let line; (line = lines[0]) !== undefined; lines.shift()) {
    if (searching && line !== "stop" && line !== "ponder-hit") return;
    searching ||= line.startsWith("go ");
    engine.stdin.write(`${line}\n`);
  }
  if (!searching) engine.stdin.end();
}

createInterface({ input: engine.stdout }).on("line", (line) => {
  process.stdout.write(`${line}\n`);
  // An error is an engine's answer to a search that it rejects.
  if (!searching || !/^\s*(done|error)\b/.test(line)) return;
  searching = false;
  sendDueLines();
});
// A write to an engine that has crashed fails, and the crash itself is reported below.
engine.stdin.on("error", () => {});
engine.on("error", (error) => fail(`start ${command}`, error));
engine.on("close", (status, signal) => {
  if (signal !== null) process.stderr.write(`${command} was ended by ${signal}\n`);
  process.exitCode = signal === null ? (status ?? 1) : 128 + constants.signals[signal];
});
sendDueLines();
