import * as childProcess from "node:child_process";
import { spawn } from "cross-spawn";

/**
 * Chooses how to start a command. cross-spawn can start a Windows batch file and Node cannot, but
 * Node gives a clearer error for a missing program. So Node starts .exe and .com files.
 */
export function spawnerOf(command: string): Pick<typeof childProcess, "spawn"> {
  return /\.(exe|com)$/i.test(command) ? childProcess : { spawn };
}
