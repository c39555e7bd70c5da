import * as childProcess from "node:child_process";
import { spawn } from "cross-spawn";

/**
 * What starts this command. Node cannot start a Windows batch file, and cross-spawn can. But that hands
 * a missing program to `cmd.exe`, so Node, whose error is clearer, starts those that need no help.
 */
export function spawnerOf(command: string): Pick<typeof childProcess, "spawn"> {
  return /\.(exe|com)$/i.test(command) ? childProcess : { spawn };
}
