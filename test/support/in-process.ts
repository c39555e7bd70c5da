// Runs the built command line inside the test's own process, at a tenth of the cost of starting one.

import { Console } from "node:console";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"];

let running = false;

/** There is one working folder and one standard output, so there is one command at a time. */
export const isRunningInProcess = () => running;

/** Returns a function that puts the property back. */
function replace(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () => Object.defineProperty(owner, name, original);
}

/** Its standard input is empty. */
export async function runInProcess(main, words, folder) {
  const output = { stdout: "", stderr: "" };
  const [stdout, stderr] = ["stdout", "stderr"].map((name) =>
    new PassThrough({ encoding: "utf8" }).on("data", (text) => (output[name] += text)),
  );
  const [home, exitCode] = [process.cwd(), process.exitCode];
  const listeners = new Set(SIGNALS.flatMap((signal) => process.listeners(signal)));
  process.chdir(folder);
  running = true;
  const restorers = [
    replace(process, "argv", [process.execPath, main, ...words]),
    replace(process, "stdin", new PassThrough().end()),
    replace(process, "stdout", stdout),
    replace(process, "stderr", stderr),
    replace(globalThis, "console", new Console(stdout, stderr)),
  ];
  try {
    // Node runs a module once for each URL. What it imports stays loaded.
    await import(`${pathToFileURL(main).href}?${crypto.randomUUID()}`);
    await new Promise((resolve) => setImmediate(resolve));
    return { status: process.exitCode, ...output };
  } finally {
    running = false;
    for (const restore of restorers) restore();
    process.chdir(home);
    process.exitCode = exitCode;
    // A handler left behind would keep the test's process from ending on Ctrl-C.
    for (const signal of SIGNALS)
      for (const added of process.listeners(signal).filter((each) => !listeners.has(each)))
        process.off(signal, added);
  }
}
