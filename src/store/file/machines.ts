// Prevents two machines from opening one database. SQLite's write-ahead log keeps its index in
// shared memory, so two machines that use one file on a network drive would corrupt it. Each
// connection locks its own file next to the database, named after its machine. Only locks that are
// held count, so files left by a crash or copied with the folder are harmless.

import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { contentHash } from "../../system/content-hash.js";
import { InputError } from "../../system/errors.js";
import { isLockHeld, lockOrRefuse, type FileLock } from "../../system/file-lock.js";
import { isUnwritable } from "../../system/sqlite.js";

const BOOT_ID = "/proc/sys/kernel/random/boot_id";

/** Matches the suffix of a lock file's name: a machine id, a random part and the host name. */
const LOCK_NAME = /^-open-([0-9a-f]{8})-[0-9a-f]{8}-(.*)\.lock$/;

let thisMachine: string | undefined;

/**
 * Identifies the running operating system, whose processes can share memory. A host name is
 * unsuitable: each container has its own, cloned machines have the same, and a Mac changes its name
 * with the network.
 */
function kernelId(): string {
  if (process.platform === "darwin")
    return execFileSync("/usr/sbin/sysctl", ["-n", "kern.bootsessionuuid"], { encoding: "utf8" });
  return existsSync(BOOT_ID) ? readFileSync(BOOT_ID, "utf8") : hostname();
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // Treat the folder as empty. A user may be allowed to open its files, but not to list them.
    return [];
  }
}

/** Throws if another machine has the database open. It also removes stale lock files. */
function refuseOtherMachines(realFile: string, shownFile: string): void {
  const [folder, database] = [dirname(realFile), basename(realFile)];
  for (const name of namesIn(folder).filter((entry) => entry.startsWith(database))) {
    const [, machine, host] = LOCK_NAME.exec(name.slice(database.length)) ?? [];
    if (machine === undefined) continue;
    if (!isLockHeld(join(folder, name), { removeIfFree: true }) || machine === thisMachine)
      continue;
    throw new InputError(
      `${shownFile}: the database is open on another machine, ${host}, and two machines at once ` +
        'would damage it; use --queue, or give each its own database and join them with "db merge"',
    );
  }
}

/** Marks a database as open on this machine, and throws if it is open on another. */
export function lockToMachine(realFile: string, shownFile: string): FileLock | undefined {
  thisMachine ??= contentHash(Buffer.from(kernelId())).slice(0, 8);
  const host = hostname().replace(/[^\w.-]/g, "_");
  const own = `${realFile}-open-${thisMachine}-${randomBytes(4).toString("hex")}-${host}.lock`;
  // Check before locking. Otherwise our lock, although held only briefly, could make the machine
  // that already uses the database refuse one of its own new connections.
  refuseOtherMachines(realFile, shownFile);
  let held: FileLock | undefined;
  try {
    held = lockOrRefuse(own, `${shownFile} is being opened`);
    // Check again, because two machines that start together both pass the first check.
    refuseOtherMachines(realFile, shownFile);
    return held;
  } catch (error) {
    held?.release();
    // No lock is needed in a read-only folder, because no write-ahead log can be created there either.
    if (isUnwritable(error)) return undefined;
    throw error;
  }
}
