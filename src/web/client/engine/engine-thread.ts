// The page's side of one engine worker: a queue of jobs, each of which can be stopped.
//
// A worker receives no message while it searches. Where the browser allows shared memory, a flag
// stops the search. Elsewhere the worker is ended, and the next job starts another.

import type { Analysis } from "../../../engines/builtin/kernel-engine.js";
import type { Game } from "../../../rules/game.js";
import { KERNEL_PATH, WORKER_PATH } from "../../engine-files.js";
import { addressOf, fileAt, forgetFile } from "./downloads.js";
import { rulesKernel } from "./kernel-module.js";
import { sendGame, type Job, type Order, type Reply, type Results } from "./messages.js";

/**
 * A job is given this long from its start to finish before its worker is ended. Ending a worker is
 * costly, because Chromium lets it compute for two more seconds.
 */
export const GRACE_MS = 300;

const NOT_STARTED = `${WORKER_PATH} did not start; if the site has been updated, reload the page`;

type LastReply = Exclude<Reply, { kind: "depth" }>;
type OnDepth = (analysis: Analysis) => void;

/** Settles like `promise`, but rejects as soon as the signal aborts. */
function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

export class EngineThread {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly stopFlag = globalThis.crossOriginIsolated
    ? new Int32Array(new SharedArrayBuffer(4))
    : undefined;

  run<J extends Job>(
    job: J,
    game: Game,
    signal: AbortSignal,
    onDepth?: OnDepth,
  ): Promise<Results[J["kind"]]> {
    const order = { job, game: sendGame(game) };
    const result = this.queue.then(() => this.complete(order, signal, onDepth));
    this.queue = result.catch(() => {});
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the worker answers by the job's kind
    return unlessAborted(result, signal) as Promise<Results[J["kind"]]>;
  }

  /** Sends the order until the worker has every file that it needs. */
  private async complete(
    order: Order,
    signal: AbortSignal,
    onDepth: OnDepth | undefined,
  ): Promise<unknown> {
    const kernel = { code: await fileAt(KERNEL_PATH), module: rulesKernel() };
    for (let file: Order["file"]; ;) {
      signal.throwIfAborted();
      const setup = this.worker === undefined ? { kernel, stopFlag: this.stopFlag } : undefined;
      const reply = await this.exchange({ ...order, setup, file }, signal, onDepth);
      if (reply.kind === "result") return reply.result;
      if (reply.kind === "error") {
        this.end();
        signal.throwIfAborted();
        // The file may be damaged, so the next attempt downloads it again.
        if (file !== undefined) forgetFile(file.path);
        throw new Error(`The engine failed: ${reply.message}.`);
      }
      file = { path: reply.path, bytes: await unlessAborted(fileAt(reply.path), signal) };
    }
  }

  /** Resolves when the worker is idle again, or must be ended. */
  private exchange(
    order: Order,
    signal: AbortSignal,
    onDepth: OnDepth | undefined,
  ): Promise<LastReply> {
    const { stopFlag } = this;
    const worker = (this.worker ??= new Worker(addressOf(WORKER_PATH)));
    const graceEnds = performance.now() + GRACE_MS;
    const listening = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    return new Promise<LastReply>((resolve) => {
      const fail = (message: string): void => resolve({ kind: "error", message });
      const receive = ({ data }: MessageEvent<Reply>): void => {
        if (data.kind !== "depth") resolve(data);
        else if (!signal.aborted) onDepth?.(data.analysis);
      };
      const stop = (): void => {
        if (stopFlag !== undefined) Atomics.store(stopFlag, 0, 1);
        else timer = setTimeout(() => fail("it was stopped"), graceEnds - performance.now());
      };
      const until = { signal: listening.signal };
      worker.addEventListener("message", receive, until);
      worker.addEventListener("error", () => fail(NOT_STARTED), until);
      signal.addEventListener("abort", stop, until);
      if (stopFlag !== undefined) Atomics.store(stopFlag, 0, 0);
      worker.postMessage(order, []);
    }).finally(() => {
      listening.abort();
      clearTimeout(timer);
    });
  }

  private end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
