// A reader's terminal: one bash process in an empty folder, with damarena on the PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, mkdirSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { CACHE } from "../support/tables.js";
import { ROOT, workspace } from "../support/workspace.js";
import { Ports } from "./ports.js";

const CHECKOUT = resolve(ROOT);
const SHOWN_HOME = "/home/you";
const GIT_CONFIG = "[user]\nname = You\nemail = you@example.org\n[init]\ndefaultBranch = main\n";
const STOP_GRACE_MS = 5000;

const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

function signalGroup(group: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-group, signal);
  } catch (error) {
    // An empty group gives ESRCH, or on macOS EPERM.
    if (!["ESRCH", "EPERM"].includes(error.code)) throw error;
  }
}

/** `programs` has further programs for the PATH, each as its name and the words that start it. */
export function openSession(programs: Record<string, string[]> = {}) {
  const space = workspace();
  const [home, cache] = [space.path("home"), space.path("cache")];
  mkdirSync(home);
  // The reader has the small endgame tables already, and no builds.
  cpSync(CACHE, cache, { recursive: true, filter: (path) => path !== join(CACHE, "builds") });
  const damarena = [process.execPath, join(CHECKOUT, "test/docs/damarena.js")];
  for (const [name, words] of Object.entries({ damarena, ...programs })) {
    const script = `#!/bin/sh\nexec ${words.map(quote).join(" ")} "$@"\n`;
    chmodSync(space.write(`bin/${name}`, script), 0o755);
  }
  const env = {
    PATH: [space.path("bin"), dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: home,
    LC_ALL: "C",
    DAMARENA: CHECKOUT,
    DAMARENA_CACHE: cache,
    GIT_CONFIG_GLOBAL: space.write("gitconfig", GIT_CONFIG),
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const stdio = ["pipe", "pipe", "ignore", "pipe"];
  const bash = spawn("bash", ["--norc"], { cwd: home, env, stdio, detached: true });
  const exited = once(bash, "exit");
  const replies = createInterface({ input: bash.stdout })[Symbol.asyncIterator]();
  bash.stdin.on("error", () => {});
  // Descriptor 3 closes if the test's process is killed, and then this ends the servers too.
  bash.stdin.write("( (read -u 3; kill -KILL 0) >/dev/null & ); exec 3<&-; set -o pipefail\n");
  bash.stdin.write("trap wait EXIT; trap exit TERM\n");

  onTestFinished(async () => {
    signalGroup(bash.pid, "SIGTERM");
    bash.stdin.end();
    const timer = setTimeout(() => signalGroup(bash.pid, "SIGKILL"), STOP_GRACE_MS);
    await exited;
    clearTimeout(timer);
    signalGroup(bash.pid, "SIGKILL");
  });

  async function ask(script: string): Promise<string> {
    bash.stdin.write(`${script}\n`);
    const { value, done } = await replies.next();
    if (done) throw new Error("the shell has ended");
    return value;
  }

  const ports = new Ports();
  const asShown = (output: string) =>
    ports
      .restoreIn(output)
      .replaceAll(cache, `${SHOWN_HOME}/.cache/damarena`)
      .replaceAll(home, SHOWN_HOME)
      .replaceAll(CHECKOUT, `${SHOWN_HOME}/damarena`)
      .replace(new RegExp(`(?<![\\w/.-])${hostname()}(?![\\w/-])`, "g"), "myhost");
  let [count, lastStatus] = [0, 0];

  /** Runs a command. After one that ends in `&`, `job` is its process and `output` keeps growing. */
  async function run(command: string) {
    const script = space.write(`steps/${++count}.sh`, `${await ports.replaceIn(command)}\n`);
    const log = space.write(`steps/${count}.log`, "");
    // The subshell sets `$?` to the status of the page's previous command.
    const reply = await ask(
      `(exit ${lastStatus}); source ${quote(script)} </dev/null >>${quote(log)} 2>&1; echo $? $!`,
    );
    const [status, job] = reply.split(" ").map(Number);
    lastStatus = status;
    return { status, job, output: () => asShown(readFileSync(log, "utf8")) };
  }

  return {
    run,
    /** Writes a file, relative to the folder that the shell is in. */
    async write(path: string, text: string) {
      const source = space.write(`steps/${++count}.file`, await ports.replaceIn(text));
      return run(`mkdir -p ${quote(dirname(path))} && cat ${quote(source)} >${quote(path)}`);
    },
    /** The exit status of a background command, or `undefined` while it runs. */
    async statusOf(job: number) {
      const reply = await ask(`if kill -0 ${job}; then echo; else wait ${job}; echo $?; fi`);
      return reply === "" ? undefined : Number(reply);
    },
  };
}
