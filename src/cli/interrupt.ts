import { wholeTurn } from "../system/event-loop.js";
import { EXIT } from "./command.js";

/** A second Ctrl-C within this time is ignored, because wrappers such as npm resend the first. */
const ECHO_MS = 2000;

let shared: AbortSignal | undefined;

/** Returns a signal that Ctrl-C or SIGTERM aborts. A second interruption ends the process. */
export function interruption(): AbortSignal {
  if (shared !== undefined) return shared;
  const controller = new AbortController();
  let firstMs = Infinity;
  // SIGBREAK is Ctrl-Break, and exists only on Windows.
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

/** Whether the process was interrupted, even if a blocking call has delayed the signal. */
export async function wasInterrupted(): Promise<boolean> {
  await wholeTurn();
  return shared?.aborted === true;
}
