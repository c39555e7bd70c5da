// The search results of a game's moves, packed for storage. Each engine move has four unsigned
// LEB128 numbers: score, depth, nodes, and time in microseconds. A score s is encoded as 2s, or as
// -2s - 1 if it is negative. The first three numbers are stored plus one, so 0 means "not given".

import type { SearchInfo } from "../engines/engine.js";

export interface Search extends SearchInfo {
  readonly timeMs: number;
}

const LARGEST = 2 ** 50;

/** Rounds and clamps a value so that it can be stored, because an engine may report any number. */
function whole(value: number): number {
  return Math.min(Math.max(Math.round(value), -LARGEST), LARGEST);
}

function optional(value: number | undefined): number {
  return value !== undefined && value >= 0 ? whole(value) + 1 : 0;
}

function unsigned(score: number): number {
  return score >= 0 ? 2 * score : -2 * score - 1;
}

export function packSearches(searches: readonly Search[]): Uint8Array {
  const bytes: number[] = [];
  const put = (value: number): void => {
    for (; value >= 128; value = Math.floor(value / 128)) bytes.push(128 + (value % 128));
    bytes.push(value);
  };
  for (const { score, depth, nodes, timeMs } of searches) {
    put(score === undefined || Number.isNaN(score) ? 0 : unsigned(whole(score)) + 1);
    put(optional(depth));
    put(optional(nodes));
    put(whole(timeMs * 1000));
  }
  return new Uint8Array(bytes);
}

export function unpackSearches(bytes: Uint8Array): Search[] {
  let offset = 0;
  const take = (): number => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes[offset++] ?? 0;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  };
  const takeOptional = (): number | undefined => {
    const stored = take();
    return stored === 0 ? undefined : stored - 1;
  };

  const searches: Search[] = [];
  while (offset < bytes.length) {
    const folded = takeOptional();
    const score =
      folded === undefined || folded % 2 === 0 ? folded && folded / 2 : -(folded + 1) / 2;
    searches.push({ score, depth: takeOptional(), nodes: takeOptional(), timeMs: take() / 1000 });
  }
  return searches;
}

/** Counts the packed searches. The result is not a whole number if the data was cut short. */
export function countSearches(bytes: Uint8Array): number {
  let numbers = 0;
  for (const byte of bytes) if (byte < 128) numbers++;
  return numbers / 4;
}
