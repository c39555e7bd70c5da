// Loaded ahead of damarena in each process that the soak starts.

import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  // Poses as a terminal, where progress is shown after nearly every commit; a log gets far less.
  process.stderr.isTTY = true;

  // No signal ends a single thread, so the soak asks for that in a message.
  /** @type {Set<import("node:worker_threads").Worker>} */
  const threads = new Set();
  process.on("worker", (thread) => {
    // A library's own thread has no listener, and with one it would keep the process alive.
    if (thread.listenerCount("message") === 0) return;
    thread.once("message", () => threads.add(thread)).once("exit", () => threads.delete(thread));
  });
  process.on("message", (draw) => {
    const victim = [...threads][Number(draw) % threads.size];
    if (victim === undefined) process.send?.(false);
    else void victim.terminate().then(() => process.send?.(true));
  });
  process.channel?.unref();
}
