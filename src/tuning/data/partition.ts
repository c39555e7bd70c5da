// Partitions records into buckets that each fit in memory, with a counting sort on the disk.

import { Records } from "./records.js";
import type { Spool } from "./scratch.js";

/**
 * Returns a well-mixed 32-bit number for a record of a batch. `serial` is the record's index among all
 * records.
 */
export type RecordHash = (batch: Records, index: number, serial: number) => number;

/** A batch, with the bucket of each of its records. */
interface BucketedBatch {
  readonly batch: Records;
  readonly buckets: Uint32Array;
  /** Where each bucket would start if the batch were sorted by bucket, followed by the batch's length. */
  readonly starts: Float64Array;
}

export class Partition {
  private readonly count: number;
  /** Where each bucket starts among the partitioned records, followed by their total number. */
  private readonly starts: Float64Array;
  /** The memory that every batch is read into. */
  readonly buffer: Records;

  constructor(
    private readonly source: Spool,
    private readonly hash: RecordHash,
  ) {
    const { inMemory } = source.scratch;
    this.count = Math.ceil(source.length / inMemory);
    this.starts = new Float64Array(this.count + 1);
    this.buffer = Records.blank(Math.min(inMemory, source.length));
  }

  /**
   * Writes the buckets to `target`, one after the other. Within a bucket, records keep the order of
   * the source.
   */
  async writeTo(target: Spool): Promise<void> {
    for await (const bucketed of this.bucketedBatches())
      for (const [bucket, start] of bucketed.starts.entries())
        this.starts[bucket] = (this.starts[bucket] ?? 0) + start;

    const sorted = Records.blank(this.buffer.length);
    for await (const { batch, places, slices } of this.placements()) {
      for (let index = 0; index < batch.length; index++)
        batch.copy(index, sorted, places[index] ?? 0);
      for (const { first, length, targetIndex } of slices)
        target.write(sorted.part(first, length), targetIndex);
    }
  }

  /** For each bucket, the index of its first record and the index after its last. */
  *ranges(): Generator<readonly [first: number, end: number]> {
    for (let bucket = 0; bucket < this.count; bucket++)
      yield [this.starts[bucket] ?? 0, this.starts[bucket + 1] ?? 0];
  }

  /**
   * Reads the source again, and yields where each record goes. `places` gives the order that sorts
   * a batch by bucket. Each of the `slices` is the part of the sorted batch for one bucket.
   */
  async *placements(): AsyncGenerator<{
    batch: Records;
    places: Uint32Array;
    slices: { first: number; length: number; targetIndex: number }[];
  }> {
    const nextIndex = this.starts.slice();
    for await (const { batch, buckets: places, starts } of this.bucketedBatches()) {
      const slices = Array.from({ length: this.count }, (_, bucket) => {
        const [first = 0, end = 0] = starts.subarray(bucket);
        const targetIndex = nextIndex[bucket] ?? 0;
        nextIndex[bucket] = targetIndex + end - first;
        return { first, length: end - first, targetIndex };
      });
      for (let index = 0; index < batch.length; index++) {
        const bucket = places[index] ?? 0;
        const place = starts[bucket] ?? 0;
        places[index] = place;
        starts[bucket] = place + 1;
      }
      yield { batch, places, slices };
    }
  }

  private async *bucketedBatches(): AsyncGenerator<BucketedBatch> {
    const buckets = new Uint32Array(this.buffer.length);
    let serial = 0;
    for await (const batch of this.source.batches(this.buffer)) {
      const starts = new Float64Array(this.count + 1);
      for (let index = 0; index < batch.length; index++) {
        const bucket = Math.floor((this.hash(batch, index, serial++) / 2 ** 32) * this.count);
        buckets[index] = bucket;
        starts[bucket + 1] = (starts[bucket + 1] ?? 0) + 1;
      }
      for (let bucket = 0; bucket < this.count; bucket++)
        starts[bucket + 1] = (starts[bucket + 1] ?? 0) + (starts[bucket] ?? 0);
      yield { batch, buckets, starts };
    }
  }
}
