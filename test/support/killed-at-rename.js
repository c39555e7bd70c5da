// Preloaded into damarena. Kills the process just before or just after it publishes a file.
// KILL_AT is "before" or "after", a space, and the file's name.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename } from "node:path";

const [moment, name] = process.env.KILL_AT.split(" ");
const { renameSync } = fs;
fs.renameSync = (from, to) => {
  const isDue = basename(to) === name;
  if (!isDue || moment === "after") renameSync(from, to);
  if (isDue) process.kill(process.pid, "SIGKILL");
};
syncBuiltinESMExports();
