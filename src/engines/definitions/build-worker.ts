// The process of `build-apart.ts`. Its arguments are an engine's file and a commit.

import { messageOf } from "../../system/errors.js";
import { readEngineFile } from "./engine-file.js";
import { playerFrom } from "./resolve.js";

const [path = "", commit = ""] = process.argv.slice(2);
try {
  playerFrom(readEngineFile(path), `commit=${commit}`);
} catch (error) {
  process.stderr.write(messageOf(error));
  process.exitCode = 1;
}
