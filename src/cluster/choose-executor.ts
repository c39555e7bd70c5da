import { refuseEditedBuilds } from "../engines/builds/run-builds.js";
import type { ExecutorProvider } from "../run/executor.js";
import type { GivenSession } from "../run/run-options.js";
import { localThreads } from "../run/thread-executor.js";
import { InputError } from "../system/errors.js";

/** Chooses where games are played: on the workers of `queue`, or else on local threads. */
export function chooseExecutor({
  queue,
  log,
}: Pick<GivenSession, "queue" | "log">): ExecutorProvider {
  if (queue === undefined) return localThreads(log);
  return {
    remote: true,
    async prepare({ players }) {
      refuseEditedBuilds(players);
      if (log !== undefined)
        throw new InputError("the engines of a queued run are on the workers; give --log there");
      // BullMQ is imported only now, so that a run without a queue does not spend time loading it.
      const { reachServer } = await import("./server.js");
      const { QueueExecutor } = await import("./queue-executor.js");
      const server = await reachServer(queue);
      return { executorFor: (assignment) => new QueueExecutor(server, assignment) };
    },
  };
}
