// Records are dealt to piles by their position, so that all repeats of one meet in the same pile.

import { Deal } from "./piles.js";
import { Records, type Batches } from "./records.js";
import { ScratchFile, Spool, type Scratch } from "./scratch.js";

const PILE_SALT = 0x100;
const SLOT_SALT = 0x200;

/** An open-addressed hash set, which compares whole positions. */
class PositionSet {
  private readonly members: Records;
  /** A member's index plus one, or 0. */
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

  /** Says whether the position is new. */
  add(batch: Records, index: number): boolean {
    const { members, slots } = this;
    const mask = slots.length - 1;
    for (let slot = batch.positionHash(index, SLOT_SALT) & mask; ; slot = (slot + 1) & mask) {
      const member = slots[slot] ?? 0;
      if (member !== 0 && batch.samePosition(index, members, member - 1)) return false;
      if (member !== 0) continue;
      if (this.size === members.length) throw new RangeError("a pile of positions is too large");
      batch.copy(index, members, this.size);
      slots[slot] = ++this.size;
      return true;
    }
  }
}

/** Writes a byte for each dealt record: 1 if it is the first with its position. */
async function markFirsts(deal: Deal, marks: ScratchFile, scratch: Scratch): Promise<void> {
  const dealt = new Spool(scratch);
  try {
    await deal.into(dealt);
    // Repeats can make a pile any size, but the number of different positions in it varies only by
    // chance: with a standard deviation of its square root.
    const expected = deal.buffer.length;
    const seen = new PositionSet(Math.ceil(expected + 16 * Math.sqrt(expected)));
    const firsts = new Uint8Array(expected);
    for (const [first, end] of deal.piles()) {
      seen.clear();
      let at = first;
      for await (const batch of dealt.batches(deal.buffer, first, end)) {
        for (let index = 0; index < batch.length; index++)
          firsts[index] = Number(seen.add(batch, index));
        marks.write(firsts.subarray(0, batch.length), at);
        at += batch.length;
      }
    }
  } finally {
    dealt.close();
  }
}

/** The first record of each position, in the order in which they came. */
export async function* withoutRepeats(
  batches: Batches,
  scratch: Scratch,
  onDropped: (records: number) => void,
): Batches {
  const source = new Spool(scratch);
  let marks: ScratchFile | undefined;
  try {
    await source.fill(batches);
    const deal = new Deal(source, (batch, index) => batch.positionHash(index, PILE_SALT));
    marks = new ScratchFile(scratch.folder);
    await markFirsts(deal, marks, scratch);

    const firsts = new Uint8Array(deal.buffer.length);
    for await (const { batch, places, slices } of deal.rounds()) {
      for (const { first, length, dealtAt } of slices)
        marks.read(firsts.subarray(first, first + length), dealtAt);
      const kept = batch.keep((index) => firsts[places[index] ?? 0] === 1);
      onDropped(batch.length - kept.length);
      yield kept;
    }
  } finally {
    marks?.close();
    source.close();
  }
}
