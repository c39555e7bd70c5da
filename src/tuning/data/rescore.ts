// New scores for records, from several copies of one engine that search at the same time.

import { searchEach, type AnalystPool, type PooledSearch } from "../../analysis/analyst-pool.js";
import { Game } from "../../rules/game.js";
import { Position } from "../../rules/position.js";
import type { Variant } from "../../rules/variant.js";
import { LARGEST_SCORE, NO_SCORE, Records, type Batches } from "./records.js";
import { Spool, type Scratch } from "./scratch.js";

interface Job extends AnalystPool {
  readonly variant: Variant;
  readonly seed: number;
  readonly onProgress: (done: number, all: number) => void;
}

async function scoreOf(record: Records, search: PooledSearch, variant: Variant): Promise<number> {
  const position = Position.of({
    variant,
    turn: record.turn(0) === 0 ? "white" : "black",
    white: record.white(0),
    black: record.black(0),
    kings: record.kings(0),
  });
  const { score, scored } = await search(new Game(position));
  return scored ? Math.min(Math.max(Math.round(score), -LARGEST_SCORE), LARGEST_SCORE) : NO_SCORE;
}

function* indexesOf({ length }: Spool): Generator<number> {
  for (let index = 0; index < length; index++) yield index;
}

function rescoreInPlace(spool: Spool, job: Job): Promise<void> {
  let done = 0;
  const { signal } = spool.scratch;
  return searchEach(indexesOf(spool), { ...job, signal }, async (index, search) => {
    const record = spool.read(Records.blank(1), index);
    record.setScore(0, await scoreOf(record, search, job.variant));
    spool.write(record, index);
    job.onProgress(++done, spool.length);
  });
}

/** Copies all records to disk first, so that the database is not in use during hours of search. */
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
