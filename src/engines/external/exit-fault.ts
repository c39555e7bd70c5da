// Converts the exit status of an engine's process to a fault.

import { EngineFault } from "../fault.js";

/** These signals come from outside the engine. A crash raises others, such as SIGSEGV. */
const OUTSIDE_SIGNALS = new Set(["SIGKILL", "SIGTERM", "SIGINT", "SIGHUP"]);

/** Windows has no signals. It reports a crash or a kill by these exit statuses (NTSTATUS codes). */
const WINDOWS_STATUSES = new Map<number, readonly ["crash" | "killed", string]>([
  [0x40010004, ["killed", "Windows is shutting down"]],
  [0xc0000005, ["crash", "an access violation"]],
  [0xc000001d, ["crash", "an instruction that this processor lacks"]],
  [0xc00000fd, ["crash", "a stack overflow"]],
  [0xc0000135, ["crash", "a DLL that it needs is missing"]],
  [0xc000013a, ["killed", "its console was closed or interrupted"]],
]);

export function exitFault(status: number | null, signal: string | null): EngineFault {
  if (signal !== null)
    return new EngineFault(
      OUTSIDE_SIGNALS.has(signal) ? "killed" : "crash",
      `it was ended by ${signal}`,
    );
  const known = WINDOWS_STATUSES.get(status ?? 0);
  if (known === undefined) return new EngineFault("crash", `it exited with status ${status}`);
  const [kind, meaning] = known;
  const hexadecimal = status?.toString(16).toUpperCase();
  return new EngineFault(kind, `it exited with status 0x${hexadecimal} (${meaning})`);
}
