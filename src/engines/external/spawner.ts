import * as childProcess from "node:child_process";
import { spawn } from "cross-spawn";

/**
 * Chooses the `spawn` function. Only cross-spawn can start a Windows batch file. Node's own `spawn`
 * is used for .exe and .com files, because its error for a missing program is clearer.
 */
export function spawnerOf(command: string): Pick<typeof childProcess, "spawn"> {
  return /\.(exe|com)$/i.test(command) ? childProcess : { spawn };
}
