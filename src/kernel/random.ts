// Seeded random numbers, and a mixing function that is also used for hash keys.

const GOLDEN_RATIO: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
const MIXER: u64 = (u64(0xd6e8feb8) << 32) | 0x6659fd93;

/** Spreads every bit of `value` over the whole word. Different values stay different. */
export function mix(value: u64): u64 {
  value = (value ^ (value >> 32)) * MIXER;
  value = (value ^ (value >> 32)) * MIXER;
  return value ^ (value >> 32);
}

/** The seed is kept in shared memory, so that every search thread sees it. */
const GAME_SEED = memory.data(8, 8);
let state: u64 = 0;

export function gameSeed(): u64 {
  return load<u64>(GAME_SEED);
}

export function seedRandom(seed: u32): void {
  state = mix(u64(seed) + GOLDEN_RATIO);
  store<u64>(GAME_SEED, state);
}

/** Scales the high bits of a well-mixed word to a number from 0 to `bound` - 1. */
export function scaleBelow(word: u64, bound: i32): i32 {
  return i32(((word >> 32) * u64(bound)) >> 32);
}

export function randomBelow(bound: i32): i32 {
  state += GOLDEN_RATIO;
  return scaleBelow(mix(state), bound);
}
