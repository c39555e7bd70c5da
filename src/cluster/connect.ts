import type { ExecutorMaker } from "../run/executor.js";

/** BullMQ is imported only here, so that a run without a queue does not spend time loading it. */
export async function connectToQueue(url: string): Promise<ExecutorMaker> {
  const [{ reachServer }, { QueueExecutor }] = await Promise.all([
    import("./server.js"),
    import("./queue-executor.js"),
  ]);
  const server = await reachServer(url);
  return (assignment) => new QueueExecutor(server, assignment);
}
