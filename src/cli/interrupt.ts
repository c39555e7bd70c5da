import { wholeTurn } from "../system/event-loop.js";
import { EXIT } from "./command.js";

/**
 * npm and other wrappers pass on a Ctrl-C that has already arrived, so a second one this soon is
 * ignored.
 */
const ECHO_MS = 2000;

let shared: AbortSignal | undefined;

/** From now on Ctrl-C, or any other request to end, aborts this signal. A later one ends the process. */
export function interruption(): AbortSignal {
  if (shared !== undefined) return shared;
  const controller = new AbortController();
  let firstMs = Infinity;
  // SIGBREAK is Ctrl-Break on Windows, and never comes elsewhere.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"]) {
    process.on(name, () => {
      if (performance.now() - firstMs > ECHO_MS) process.exit(EXIT.interrupted);
      firstMs = Math.min(firstMs, performance.now());
      controller.abort();
    });
  }
  shared = controller.signal;
  return shared;
}

/**
 * Whether Ctrl-C or a like signal has come, even during a blocking call that delayed its delivery.
 */
export async function wasInterrupted(): Promise<boolean> {
  await wholeTurn();
  return shared?.aborted === true;
}
