// A wrapper process for Windows programs that need a console as their standard input. The wrapper
// passes its own hidden console to the program that its arguments name. If the wrapper is killed,
// Node kills the program too.

import { openSync } from "node:fs";
import { causeOf, quoted } from "../../system/errors.js";
import { spawnerOf } from "./spawner.js";

const CONSOLE_INPUT = String.raw`\\.\CONIN$`;

const [command = "", ...args] = process.argv.slice(2);

function giveUp(error: unknown): never {
  console.error(`cannot start ${quoted(command)} with a console: ${causeOf(error)}`);
  process.exit(1);
}

try {
  spawnerOf(command)
    .spawn(command, args, { stdio: [openSync(CONSOLE_INPUT, "r+"), "inherit", "inherit"] })
    .on("error", giveUp)
    .on("exit", (status) => process.exit(status ?? 1));
} catch (error) {
  giveUp(error);
}
