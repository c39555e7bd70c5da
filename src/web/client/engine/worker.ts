// The script of an engine worker. It does one job at a time.

import type { CompiledKernel } from "../../../engines/builtin/resources.js";
import { OwnBook } from "../../../engines/own-book/own-book.js";
import { bookMove } from "../../../game/book-moves.js";
import { messageOf } from "../../../system/errors.js";
import { BOOK_PATH } from "../../engine-files.js";
import { adoptRulesKernel } from "./kernel-module.js";
import { receiveGame, type Order, type Reply } from "./messages.js";
import { runSearch } from "./searching.js";
import { runSolver } from "./solving.js";
import { addFile, contentsOf, MissingFile } from "./worker-files.js";

let kernel: CompiledKernel | undefined;
let book: OwnBook | undefined;
let flag: Int32Array | undefined;

function stopRequested(): boolean {
  return flag !== undefined && Atomics.load(flag, 0) !== 0;
}

function send(reply: Reply): void {
  postMessage(reply, {});
}

async function carryOut({ job, game: sent, setup, file }: Order): Promise<Reply> {
  if (setup !== undefined) {
    ({ kernel, stopFlag: flag } = setup);
    adoptRulesKernel(kernel.module);
  }
  if (kernel === undefined) throw new Error("the worker was given no kernel");
  if (file !== undefined) await addFile(file.path, file.bytes);
  const game = receiveGame(sent);
  if (job.kind === "bookMove") {
    book ??= new OwnBook(contentsOf(BOOK_PATH));
    return { kind: "result", result: bookMove(book, game, job.seed) };
  }
  const result =
    job.kind === "search"
      ? await runSearch(job, game, kernel, stopRequested, (analysis) =>
          send({ kind: "depth", analysis }),
        )
      : runSolver(job, game, stopRequested);
  return { kind: "result", result };
}

function failure(error: unknown): Reply {
  return error instanceof MissingFile
    ? { kind: "needs", path: error.path }
    : { kind: "error", message: messageOf(error) };
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  void carryOut(data).catch(failure).then(send);
});
