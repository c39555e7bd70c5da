// New scores for records, from several copies of one engine that search at the same time.

import { setMaxListeners } from "node:events";
import { withAnalyst, type Analyst } from "../../analysis/analyst.js";
import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import { DEFAULT_START_OPTIONS } from "../../engines/external/external-engine.js";
import { EngineFault } from "../../engines/fault.js";
import type { Limit } from "../../engines/limit.js";
import { makeFen } from "../../notation/fen.js";
import { Game } from "../../rules/game.js";
import { Position } from "../../rules/position.js";
import type { Variant } from "../../rules/variant.js";
import { RunError } from "../../system/errors.js";
import { LARGEST_SCORE, NO_SCORE, Records, type Batches } from "./records.js";
import { Spool, type Scratch } from "./scratch.js";

export interface Rescoring {
  readonly engine: ResolvedEngine;
  readonly limit: Limit;
  readonly concurrency: number;
}

interface Job extends Rescoring {
  readonly variant: Variant;
  readonly seed: number;
  readonly onProgress: (done: number, all: number) => void;
}

async function scoreOf(
  record: Records,
  analyst: Analyst,
  { variant, limit, seed }: Job,
): Promise<number> {
  const position = Position.of({
    variant,
    turn: record.turn(0) === 0 ? "white" : "black",
    white: record.white(0),
    black: record.black(0),
    kings: record.kings(0),
  });
  const { score, scored } = await analyst(new Game(position), limit, { seed }).catch(
    (error: unknown) => {
      throw error instanceof EngineFault
        ? new RunError(`on ${makeFen(position)}: ${error.message}`)
        : error;
    },
  );
  return scored ? Math.min(Math.max(Math.round(score), -LARGEST_SCORE), LARGEST_SCORE) : NO_SCORE;
}

async function rescoreInPlace(spool: Spool, job: Job): Promise<void> {
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, spool.scratch.signal ?? failure.signal]);
  setMaxListeners(0, signal);
  let taken = 0;
  let done = 0;
  const work = async (analyst: Analyst): Promise<void> => {
    const record = Records.blank(1);
    while (taken < spool.length) {
      signal.throwIfAborted();
      const index = taken++;
      record.setScore(0, await scoreOf(spool.read(record, index), analyst, job));
      spool.write(record, index);
      job.onProgress(++done, spool.length);
    }
  };

  // The first failure ends the other engines, and all have ended before it is raised.
  const options = { ...DEFAULT_START_OPTIONS, variant: job.variant, signal };
  await Promise.all(
    Array.from({ length: Math.min(job.concurrency, spool.length) }, () =>
      withAnalyst(job.engine, options, work).catch((error: unknown) => failure.abort(error)),
    ),
  );
  signal.throwIfAborted();
}

/** The records are gathered first, so that the database is not held during hours of search. */
export async function* rescored(batches: Batches, job: Job, scratch: Scratch): Batches {
  const spool = new Spool(scratch);
  try {
    await spool.fill(batches);
    await rescoreInPlace(spool, job);
    yield* spool.batches(Records.blank(Math.min(scratch.inMemory, spool.length)));
  } finally {
    spool.close();
  }
}
