// On Windows, stands between damarena and a program that needs a console as its standard input. This
// process has a hidden console of its own, and hands that on. Its arguments are the program and the
// program's arguments. Node ends its children when it is ended, so the program never outlives it.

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
