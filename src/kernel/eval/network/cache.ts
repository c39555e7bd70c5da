// A small cache of the network's scores. Many positions were evaluated shortly before, at an earlier
// depth or after another order of moves. Each thread has its own, because it is written so often.

const ENTRIES = 1 << 14;
export const SCORE_CACHE_BYTES = 8 * ENTRIES;

/** An entry is a position's hash key, whose low sixteen bits are replaced by the score. */
let cache = memory.data(SCORE_CACHE_BYTES, 64);

export function placeScoreCache(address: usize): void {
  cache = address;
}

export function clearScoreCache(): void {
  memory.fill(cache, 0, SCORE_CACHE_BYTES);
}

function slotOf(key: u64): usize {
  return cache + ((usize(key) & (ENTRIES - 1)) << 3);
}

export function isCached(key: u64): bool {
  return (load<u64>(slotOf(key)) ^ key) >> 16 === 0;
}

export function cachedScore(key: u64): i32 {
  return load<i16>(slotOf(key));
}

export function cacheScore(key: u64, score: i32): void {
  const clamped = max<i32>(i16.MIN_VALUE, min<i32>(score, i16.MAX_VALUE));
  store<u64>(slotOf(key), ((key >> 16) << 16) | u64(u16(clamped)));
}
