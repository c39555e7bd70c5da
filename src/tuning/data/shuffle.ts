// Assigning records to random buckets, and then shuffling each bucket, makes every order equally
// likely.

import { deriveSeed } from "../../openings/seeds.js";
import { checkpoint } from "../../system/event-loop.js";
import { Partition } from "./partition.js";
import { Records, type Batches } from "./records.js";
import { Spool, type Scratch } from "./scratch.js";

/**
 * One of these numbers is mixed into the seed, so that each use gets independent random numbers.
 */
export const SEED_USES = { sample: 1, bucket: 2, order: 3 } as const;

/** The random 32-bit number that a seed gives to the record with this index. */
export function randomFor(seed: number, use: number, serial: number): number {
  return deriveSeed(seed, use, serial / 2 ** 32, serial);
}

export async function* shuffled(batches: Batches, seed: number, scratch: Scratch): Batches {
  const partitioned = new Spool(scratch);
  try {
    const source = new Spool(scratch);
    let partition: Partition;
    try {
      await source.fill(batches);
      partition = new Partition(source, (_batch, _index, serial) =>
        randomFor(seed, SEED_USES.bucket, serial),
      );
      await partition.writeTo(partitioned);
    } finally {
      source.close();
    }

    const buckets = [...partition.ranges()];
    const buffer = Records.blank(
      buckets.reduce((max, [first, end]) => Math.max(max, end - first), 0),
    );
    const held = Records.blank(1);
    for (const [first, end] of buckets) {
      await checkpoint(scratch.signal);
      const bucket = partitioned.read(buffer.part(0, end - first), first);
      // This is the Fisher–Yates shuffle.
      for (let last = bucket.length - 1; last > 0; last--) {
        const other = Math.floor(
          (randomFor(seed, SEED_USES.order, first + last) / 2 ** 32) * (last + 1),
        );
        bucket.copy(last, held, 0);
        bucket.copy(other, bucket, last);
        held.copy(0, bucket, other);
      }
      yield bucket;
    }
  } finally {
    partitioned.close();
  }
}
