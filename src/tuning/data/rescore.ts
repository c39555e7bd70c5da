// New scores for records, from several copies of one engine that search at the same time.

import { searchEach, type PooledSearch, type PoolJob } from "../../analysis/analyst-pool.js";
import { Game } from "../../rules/game.js";
import { Position } from "../../rules/position.js";
import type { Variant } from "../../rules/variant.js";
import { LARGEST_SCORE, NO_SCORE, Records, type Batches } from "./records.js";
import { Spool, type Scratch } from "./scratch.js";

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

/** Copies all records to disk first, so that the database is not in use during hours of search. */
export async function* rescored(
  batches: Batches,
  job: PoolJob<number>,
  scratch: Scratch,
  onProgress: (done: number, all: number) => void,
): Batches {
  const spool = new Spool(scratch);
  try {
    await spool.fill(batches);
    let done = 0;
    await searchEach(indexesOf(spool), job, async (index, search) => {
      const record = spool.read(Records.blank(1), index);
      record.setScore(0, await scoreOf(record, search, job.variant));
      spool.write(record, index);
      onProgress(++done, spool.length);
    });
    yield* spool.batches(Records.blank(Math.min(scratch.inMemory, spool.length)));
  } finally {
    spool.close();
  }
}
