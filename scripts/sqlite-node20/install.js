// Makes sure that SQLite opens. From Node 22.14 on, the binary in better-sqlite3 13 does, and there
// is nothing to do. An older Node needs version 12, which is installed in this folder. That is no
// dependency of damarena's, because npm 10 and 11 would then compile it on every Node.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { npm } from "../npm.js";

const folder = fileURLToPath(new URL(".", import.meta.url));
const isOldNode = Number(process.versions["napi"]) < 10;

/** @returns {string | undefined} why SQLite does not open, tried in a process that may crash */
function loadFailure() {
  const driver = isOldNode ? "./node_modules/better-sqlite3" : "better-sqlite3";
  const probe = `try { new (require("${driver}"))(":memory:").exec("SELECT 1") }
    catch (error) { console.log(error.message); process.exit(1) }`;
  // From this folder, a newer Node would find the version 12 that an older one has installed.
  const cwd = isOldNode ? folder : fileURLToPath(new URL("..", import.meta.url));
  const { status, signal, stdout } = spawnSync(process.execPath, ["-e", probe], { cwd });
  return status === 0 ? undefined : String(stdout).split("\n")[0] || `it ends with ${signal}`;
}

const REMEDY = isOldNode
  ? "Use Node 22.14 or later, which needs no compiler. Or install Python, make and a C++ compiler, " +
    "and type the same command again."
  : 'Install damarena again; in a checkout, type "npm ci --ignore-scripts". On a system other than ' +
    'Linux, macOS or Windows on x64 or arm64, then type "npm explore better-sqlite3 -- npm run build-release".';

// As `postinstall` this is for an old Node alone, and not for the temporary clone in which npm
// builds a git URL: a build needs no SQLite.
const isIdle =
  process.env["npm_lifecycle_event"] === "postinstall" &&
  (!isOldNode || process.env["_PACOTE_NO_PREPARE_"] !== undefined);

if (!isIdle && loadFailure() !== undefined) {
  if (isOldNode) {
    console.error(
      "Setting up SQLite. If it has to be compiled here, that takes about two minutes.",
    );
    npm(folder, "ci", "--ignore-scripts=false");
  }
  const cause = loadFailure();
  if (cause !== undefined) {
    console.error(`SQLite does not open on Node ${process.versions.node}: ${cause}\n${REMEDY}`);
    process.exitCode = 1;
  }
}
