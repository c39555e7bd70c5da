// Dealing records into piles that each fit in memory: a counting sort, on the disk.

import { Records } from "./records.js";
import type { Spool } from "./scratch.js";

/** A well-mixed 32-bit number for a record of a batch. `serial` is the record's place among all. */
export type Draw = (batch: Records, index: number, serial: number) => number;

/** A batch, with the pile of each of its records. */
interface Hand {
  readonly batch: Records;
  readonly piles: Uint32Array;
  /** Where each pile would start if the batch were sorted by pile, and last its length. */
  readonly starts: Float64Array;
}

export class Deal {
  readonly count: number;
  /** Where each pile starts among the dealt records, and last their number. */
  readonly starts: Float64Array;
  /** The memory that every batch is read into. */
  readonly buffer: Records;

  constructor(
    private readonly source: Spool,
    private readonly draw: Draw,
  ) {
    const { inMemory } = source.scratch;
    this.count = Math.ceil(source.length / inMemory);
    this.starts = new Float64Array(this.count + 1);
    this.buffer = Records.blank(Math.min(inMemory, source.length));
  }

  /** Writes the piles to `target`, one after the other. Each keeps the order of the source. */
  async into(target: Spool): Promise<void> {
    for await (const hand of this.hands())
      for (const [pile, start] of hand.starts.entries())
        this.starts[pile] = (this.starts[pile] ?? 0) + start;

    const sorted = Records.blank(this.buffer.length);
    for await (const { batch, places, slices } of this.rounds()) {
      for (let index = 0; index < batch.length; index++)
        batch.copy(index, sorted, places[index] ?? 0);
      for (const { first, length, dealtAt } of slices)
        target.write(sorted.part(first, length), dealtAt);
    }
  }

  /** The first record of each pile, and the one after its last. */
  *piles(): Generator<readonly [first: number, end: number]> {
    for (let pile = 0; pile < this.count; pile++)
      yield [this.starts[pile] ?? 0, this.starts[pile + 1] ?? 0];
  }

  /**
   * The source again, with where its records are dealt to. `places` sorts a batch by pile, and each of
   * the `slices` of the sorted batch goes to one pile.
   */
  async *rounds(): AsyncGenerator<{
    batch: Records;
    places: Uint32Array;
    slices: { first: number; length: number; dealtAt: number }[];
  }> {
    const dealt = this.starts.slice();
    for await (const { batch, piles: places, starts } of this.hands()) {
      const slices = Array.from({ length: this.count }, (_, pile) => {
        const [first = 0, end = 0] = starts.subarray(pile);
        const dealtAt = dealt[pile] ?? 0;
        dealt[pile] = dealtAt + end - first;
        return { first, length: end - first, dealtAt };
      });
      for (let index = 0; index < batch.length; index++) {
        const pile = places[index] ?? 0;
        const place = starts[pile] ?? 0;
        places[index] = place;
        starts[pile] = place + 1;
      }
      yield { batch, places, slices };
    }
  }

  private async *hands(): AsyncGenerator<Hand> {
    const piles = new Uint32Array(this.buffer.length);
    let serial = 0;
    for await (const batch of this.source.batches(this.buffer)) {
      const starts = new Float64Array(this.count + 1);
      for (let index = 0; index < batch.length; index++) {
        const pile = Math.floor((this.draw(batch, index, serial++) / 2 ** 32) * this.count);
        piles[index] = pile;
        starts[pile + 1] = (starts[pile + 1] ?? 0) + 1;
      }
      for (let pile = 0; pile < this.count; pile++)
        starts[pile + 1] = (starts[pile + 1] ?? 0) + (starts[pile] ?? 0);
      yield { batch, piles, starts };
    }
  }
}
