// One damarena process, and what it has told its user.

import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { packageFile } from "../../src/system/package.js";

export const MAIN = packageFile("dist/cli/main.js");
const TAP = new URL("tap.js", import.meta.url).href;

/** A job takes seconds, so a process that lives this long hangs. */
const HANG_MS = 180_000;
const POLL_MS = 10;

/** The heading of a run, or a count of its games as it goes or at its end. */
const REPORTED = /^Run (\d+)|^([\d,]+) games?\b|^Games +([\d,]+)/gm;

/** An exit status, or the signal that ended the process. */
export type Exit = number | NodeJS.Signals | "a hang";

export class Launch {
  readonly child: ChildProcess;
  readonly ended: Promise<Exit>;
  exit: Exit | undefined;
  private output = "";

  /** With `maxBlocks` no file can be written past so many blocks of 512 bytes. */
  constructor(folder: string, command: string, maxBlocks?: number) {
    const limit = maxBlocks === undefined ? "" : `ulimit -f ${maxBlocks}; `;
    const words = [process.execPath, "--import", TAP, MAIN, ...command.split(" ")];
    this.child = spawn("sh", ["-c", `${limit}exec "$@"`, "sh", ...words], {
      cwd: folder,
      // Extra certificates would double the time that each Node process takes to start.
      env: { ...process.env, TERM: "xterm", NODE_EXTRA_CA_CERTS: "" },
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream?.setEncoding("utf8").on("data", (text: string) => (this.output += text));

    let hung = false;
    const timer = setTimeout(() => (hung = this.child.kill("SIGKILL")), HANG_MS);
    this.ended = new Promise((resolve) => {
      this.child.once("close", (status, signal) => {
        clearTimeout(timer);
        resolve((this.exit = hung ? "a hang" : (signal ?? status ?? 0)));
      });
    });
  }

  get text(): string {
    return stripVTControlCharacters(this.output).replaceAll("\r", "");
  }

  /** The most games that it has shown for each run. */
  get reported(): Map<number, number> {
    const games = new Map<number, number>();
    let run = 0;
    for (const [, heading, live, closing] of this.text.matchAll(REPORTED)) {
      if (heading !== undefined) run = Number(heading);
      const shown = Number((live ?? closing ?? "0").replaceAll(",", ""));
      games.set(run, Math.max(games.get(run) ?? 0, shown));
    }
    return games;
  }

  /** Waits until it shows that it has got further, or has ended. */
  async progress(): Promise<void> {
    const steps = (): number => new Set(this.text.match(/^(?:[1-9][\d,]* game|epoch \d+)/gm)).size;
    for (const before = steps(); steps() === before && this.exit === undefined;)
      await sleep(POLL_MS);
  }

  /** The ids of its child processes that have these words among their arguments. */
  children(words: string): number[] {
    const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "args="]);
    return [...table.toString().matchAll(/^ *(\d+) +(\d+) (.*)/gm)]
      .filter(([, , parent, args]) => Number(parent) === this.child.pid && args?.includes(words))
      .map(([, pid]) => Number(pid));
  }

  /** Says whether there was a thread to end. */
  endThread(draw: number): Promise<boolean> {
    return new Promise((resolve) => {
      this.child.once("message", (done) => resolve(done === true)).send(draw, () => {});
      void this.ended.then(() => resolve(false));
    });
  }

  async kill(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.ended;
  }
}
