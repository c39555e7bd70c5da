// These functions must never change, because a resumed run recomputes its openings and seeds.

export const MAX_SEED = 2 ** 32 - 1;

/** Hashes `parts` into a seed. Similar parts give unrelated seeds. */
export function deriveSeed(...parts: readonly number[]): number {
  let seed = 0x9e3779b9;
  for (const part of parts) {
    seed = (seed ^ part) + 0x7f4a7c15;
    seed = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    seed = Math.imul(seed ^ (seed >>> 15), 0x735a2d97);
    seed ^= seed >>> 15;
  }
  return seed >>> 0;
}

/** Returns the `first` for which `deriveSeed(first, ...later)` is `derived`. */
export function seedBehind(derived: number, ...later: readonly number[]): number {
  let seed = derived;
  // This undoes the steps of `deriveSeed` in reverse order. Each multiplier here is the inverse,
  // modulo 2^32, of a multiplier there.
  for (const part of [0x9e3779b9, ...later].toReversed()) {
    seed = Math.imul(seed ^ (seed >>> 15) ^ (seed >>> 30), 0x97132227);
    seed = Math.imul(seed ^ (seed >>> 15) ^ (seed >>> 30), 0x333c4925);
    seed = ((seed ^ (seed >>> 16)) - 0x7f4a7c15) ^ part;
  }
  return seed >>> 0;
}

/** A pseudo-random number from 0 to `bound` - 1, the same for the same `parts`. */
export function drawBelow(bound: number, ...parts: readonly number[]): number {
  return Math.floor((deriveSeed(...parts) / 2 ** 32) * bound);
}
