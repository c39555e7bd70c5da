// Plays a lab's games on the workers of a queue. Each worker's builds of the engines must match the
// lab's own builds.

import type { Signature } from "../cluster/messages.js";
import { PresenceWatch } from "../cluster/presence.js";
import { QueueExecutor } from "../cluster/queue-executor.js";
import { reachServer } from "../cluster/server.js";
import { signatureOf } from "../cluster/signature.js";
import { withFairBuilds } from "../engines/builds/run-builds.js";
import { messageOf } from "../system/errors.js";
import type { LabExecutor } from "./executor.js";

export async function queueWorkers(url: string): Promise<LabExecutor> {
  const server = await reachServer(url);
  const watch = new PresenceWatch(server);
  return {
    remote: true,
    async prepare({ players, assets, settings }, { signal }) {
      const signatures = new Map<string, Signature>();
      for (const player of await withFairBuilds(players, signal)) {
        const engine = { player, assets };
        const signature = await signatureOf(engine, { ...settings, signal });
        if (signature !== undefined) signatures.set(player.identity, signature);
      }
      return { executorFor: (assignment) => new QueueExecutor(server, assignment, signatures) };
    },
    get workers() {
      return watch.workers.toSorted((a, b) => a.name.localeCompare(b.name));
    },
    outage: () => reachServer(url).then(() => undefined, messageOf),
    close: () => watch.close(),
  };
}
