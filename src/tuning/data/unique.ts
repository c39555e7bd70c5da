// Records are partitioned by a hash of their position, so that all repeats of a position are in the
// same bucket.

import { Partition } from "./partition.js";
import { Records, type Batches } from "./records.js";
import { ScratchFile, Spool, type Scratch } from "./scratch.js";

const BUCKET_SALT = 0x100;
const SLOT_SALT = 0x200;

/** An open-addressed hash set, which compares whole positions. */
class PositionSet {
  private readonly members: Records;
  /** Each slot holds an index into `members` plus one, or 0 if the slot is empty. */
  private readonly slots: Uint32Array;
  private size = 0;

  constructor(capacity: number) {
    this.members = Records.blank(capacity);
    this.slots = new Uint32Array(2 ** Math.ceil(Math.log2(2 * capacity + 1)));
  }

  clear(): void {
    this.size = 0;
    this.slots.fill(0);
  }

  /** Returns whether the position is new. */
  add(batch: Records, index: number): boolean {
    const { members, slots } = this;
    const mask = slots.length - 1;
    for (let slot = batch.positionHash(index, SLOT_SALT) & mask; ; slot = (slot + 1) & mask) {
      const member = slots[slot] ?? 0;
      if (member !== 0 && batch.samePosition(index, members, member - 1)) return false;
      if (member !== 0) continue;
      if (this.size === members.length) throw new RangeError("a bucket of positions is too large");
      batch.copy(index, members, this.size);
      slots[slot] = ++this.size;
      return true;
    }
  }
}

/** Writes one byte for each record: 1 for the first occurrence of a position, and otherwise 0. */
async function markFirsts(
  partition: Partition,
  marks: ScratchFile,
  scratch: Scratch,
): Promise<void> {
  const partitioned = new Spool(scratch);
  try {
    await partition.writeTo(partitioned);
    // The set has room for 16 standard deviations more than the mean. The number of distinct
    // positions in a bucket has a deviation of at most sqrt(expected), however many repeats there are.
    const expected = partition.buffer.length;
    const seen = new PositionSet(Math.ceil(expected + 16 * Math.sqrt(expected)));
    const firsts = new Uint8Array(expected);
    for (const [first, end] of partition.ranges()) {
      seen.clear();
      let at = first;
      for await (const batch of partitioned.batches(partition.buffer, first, end)) {
        for (let index = 0; index < batch.length; index++)
          firsts[index] = Number(seen.add(batch, index));
        marks.write(firsts.subarray(0, batch.length), at);
        at += batch.length;
      }
    }
  } finally {
    partitioned.close();
  }
}

/** Removes repeated positions. The first record of each position stays, in the original order. */
export async function* withoutRepeats(
  batches: Batches,
  scratch: Scratch,
  onDropped: (records: number) => void,
): Batches {
  const source = new Spool(scratch);
  let marks: ScratchFile | undefined;
  try {
    await source.fill(batches);
    const partition = new Partition(source, (batch, index) =>
      batch.positionHash(index, BUCKET_SALT),
    );
    marks = new ScratchFile(scratch.folder);
    await markFirsts(partition, marks, scratch);

    const firsts = new Uint8Array(partition.buffer.length);
    for await (const { batch, places, slices } of partition.placements()) {
      for (const { first, length, targetIndex } of slices)
        marks.read(firsts.subarray(first, first + length), targetIndex);
      const kept = batch.keep((index) => firsts[places[index] ?? 0] === 1);
      onDropped(batch.length - kept.length);
      yield kept;
    }
  } finally {
    marks?.close();
    source.close();
  }
}
