// Dealing records to random piles and shuffling each pile makes every order equally likely.

import { deriveSeed } from "../../openings/seeds.js";
import { Deal } from "./piles.js";
import { Records, type Batches } from "./records.js";
import { checkpoint, Spool, type Scratch } from "./scratch.js";

/** Mixed into the seed, to keep each use of it apart. */
export const USES = { sample: 1, pile: 2, order: 3 } as const;

/** The random 32-bit number that a seed gives to the record at this place. */
export function drawFor(seed: number, use: number, serial: number): number {
  return deriveSeed(seed, use, serial / 2 ** 32, serial);
}

export async function* shuffled(batches: Batches, seed: number, scratch: Scratch): Batches {
  const dealt = new Spool(scratch);
  try {
    const source = new Spool(scratch);
    let deal: Deal;
    try {
      await source.fill(batches);
      deal = new Deal(source, (_batch, _index, serial) => drawFor(seed, USES.pile, serial));
      await deal.into(dealt);
    } finally {
      source.close();
    }

    const piles = [...deal.piles()];
    const buffer = Records.blank(
      piles.reduce((most, [first, end]) => Math.max(most, end - first), 0),
    );
    const held = Records.blank(1);
    for (const [first, end] of piles) {
      await checkpoint(scratch);
      const pile = dealt.read(buffer.part(0, end - first), first);
      // Fisher–Yates.
      for (let last = pile.length - 1; last > 0; last--) {
        const other = Math.floor((drawFor(seed, USES.order, first + last) / 2 ** 32) * (last + 1));
        pile.copy(last, held, 0);
        pile.copy(other, pile, last);
        held.copy(0, pile, other);
      }
      yield pile;
    }
  } finally {
    dealt.close();
  }
}
