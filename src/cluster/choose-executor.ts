import { refuseEditedBuilds } from "../engines/builds/run-builds.js";
import type { ExecutorProvider } from "../run/executor.js";
import type { SessionChoices } from "../run/run-options.js";
import { localThreads } from "../run/thread-executor.js";
import { InputError } from "../system/errors.js";
import { connectToQueue } from "./connect.js";

/** Chooses where games are played: on the workers of `queue`, or else on local threads. */
export function chooseExecutor({
  queue,
  log,
}: Pick<SessionChoices, "queue" | "log">): ExecutorProvider {
  if (queue === undefined) return localThreads(log);
  return {
    remote: true,
    async prepare({ players }) {
      refuseEditedBuilds(players);
      if (log !== undefined)
        throw new InputError("the engines of a queued run are on the workers; give --log there");
      return { executorFor: await connectToQueue(queue) };
    },
  };
}
