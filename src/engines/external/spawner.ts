import * as childProcess from "node:child_process";
import * as crossSpawn from "cross-spawn";

/**
 * What starts this command. Node cannot start a Windows batch file, and cross-spawn can. But that
 * refuses every path with `%` or `^`, so Node starts the programs that need no help.
 */
export function spawnerOf(command: string): Pick<typeof childProcess, "spawn" | "spawnSync"> {
  return /\.(exe|com)$/i.test(command) ? childProcess : crossSpawn;
}
