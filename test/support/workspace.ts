import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { openSqlite } from "../../src/store/sqlite.js";
import { removeScratch } from "../../src/system/busy-files.js";
import { isRunningInProcess, runInProcess } from "./in-process.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MAIN = join(ROOT, "dist/cli/main.js");

/** Polls until `condition` gives something truthy. The test's own timeout bounds the wait. */
export async function until(condition) {
  for (;;) {
    const value = await condition();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** The progress of `import`, `review`, `book info` and `problems test`. */
const PROGRESS_LINE =
  /^(?:[\d,]+ games? imported|(?:Reviewed |judged )?[\d,]+ of [\d,]+ (?:game|opening|problem)s?(?:, about .* left)?)\n/gm;

/** Removes progress lines. They start after a second, so they depend on the machine's load. */
export function messagesIn(stderr) {
  return stderr.replace(PROGRESS_LINE, "");
}

/** A command line is split at spaces. A list is taken as it is. */
function wordsOf(command) {
  return Array.isArray(command) ? command : command.split(" ").filter(Boolean);
}

/** An empty folder in which to use damarena as a user would. It is removed after the test. */
export function workspace({ main = MAIN } = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "damarena-")));
  const children = [];
  onTestFinished(async () => {
    for (const { child } of children) child.kill("SIGKILL");
    await Promise.all(children.map(({ done }) => done));
    removeScratch(folder);
  });

  const path = (name) => join(folder, name);
  const db = path("results/damarena.sqlite");

  /** `prefix` is a shell command, such as a `ulimit`, to run first. `env` adds to the environment. */
  function start(command, { prefix = "", env = {} } = {}) {
    const options = { cwd: folder, env: { ...process.env, ...env } };
    const words = [process.execPath, main, ...wordsOf(command)];
    const child = prefix
      ? spawn("sh", ["-c", `${prefix}; exec "$@"`, "sh", ...words], options)
      : spawn(words[0], words.slice(1), options);
    const output = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
    const done = new Promise((resolve) =>
      child.on("close", (status) => resolve({ status, ...output })),
    );
    children.push({ child, done });
    return { child, output, done };
  }

  /** Runs a command to its end: in this process, unless it needs one of its own, as with `options`. */
  function run(command, options?) {
    const apart = options || main !== MAIN || isRunningInProcess() || process.env.SPAWN_COMMANDS;
    if (!apart) return runInProcess(main, wordsOf(command), folder);
    const { child, done } = start(command, options);
    child.stdin.end();
    return done;
  }

  async function succeed(command) {
    const { status, stdout, stderr } = await run(command);
    expect(status, stderr).toBe(0);
    return stdout;
  }

  function query(sql, file = db) {
    const connection = openSqlite(file, { fileMustExist: true });
    try {
      const statement = connection.prepare(sql);
      return statement.reader ? statement.all() : [statement.run()];
    } finally {
      connection.close();
    }
  }

  return {
    folder,
    db,
    path,
    start,
    run,
    succeed,
    query,
    json: async (command) => JSON.parse(await succeed([...wordsOf(command), "--json"])),
    read: (name) => readFileSync(path(name), "utf8"),
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
      return path(name);
    },
    /** The one line with which a command is refused. */
    async refusal(command) {
      const { status, stdout, stderr } = await run(command);
      expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: "" });
      const message = messagesIn(stderr);
      expect(message).toMatch(/^damarena: .*\n$/);
      return message;
    },
    /** 0 while the database is not there yet. */
    storedGames() {
      try {
        return query("SELECT count(*) AS games FROM games")[0].games;
      } catch {
        return 0;
      }
    },
    /** What must be the same whenever a run is repeated. */
    countedGames: (id = 1, file = db) =>
      query(
        `SELECT pairing, number, w.name AS white, b.name AS black, fen, moves, result, reason
         FROM games JOIN players w ON w.id = white JOIN players b ON b.id = black
         WHERE run = ${id} AND standing = 'counted' ORDER BY pairing, number`,
        file,
      ),
  };
}
