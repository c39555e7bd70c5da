// Building a commit in a process of its own. That takes minutes, during which a worker has leases to
// renew, and a lab has pages to serve.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { whileBuilding } from "../../system/build-gate.js";
import { removeScratch } from "../../system/busy-files.js";
import { InputError } from "../../system/errors.js";
import { packageFile } from "../../system/package.js";
import { announceChild, guardingChildren } from "../../system/pool/children.js";
import { killGroup } from "../../system/pool/process-group.js";
import { environmentWithoutSecrets } from "../../system/secrets.js";
import { isBuiltin } from "../player.js";
import { draftOfBuild } from "./build.js";
import type { EngineFile } from "./engine-file.js";

/** Leaves the build in the cache, where `playerFrom` then finds it at once. */
export function buildApart(file: EngineFile, commit: string, signal?: AbortSignal): Promise<void> {
  return whileBuilding(() => buildInChild(file, commit, signal), signal);
}

function buildInChild(file: EngineFile, commit: string, signal?: AbortSignal): Promise<void> {
  return guardingChildren(async () => {
    signal?.throwIfAborted();
    const program = packageFile("dist/engines/definitions/build-worker.js");
    const child = spawn(process.execPath, [program, file.path, commit], {
      env: environmentWithoutSecrets(),
      stdio: ["ignore", "ignore", "pipe"],
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    await once(child, "spawn");
    const pid = Number(child.pid);
    const stop = (): void => killGroup(pid);
    announceChild({ pid, started: true });
    signal?.addEventListener("abort", stop);
    try {
      const [complaint, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
      signal?.throwIfAborted();
      if (status !== 0) throw new InputError(complaint.trim() || "the build was killed");
    } finally {
      signal?.removeEventListener("abort", stop);
      announceChild({ pid, started: false });
      if (!isBuiltin(file)) removeScratch(draftOfBuild(commit, file.build, pid));
    }
  });
}
