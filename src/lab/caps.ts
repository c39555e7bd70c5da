// Limits on the threads and memory that a test may use.

import { InputError } from "../system/errors.js";

export interface Caps {
  readonly threads: number;
  readonly hashMb: number;
  readonly tablebasePieces: number;
}

/**
 * The bytes in one hash table entry of the Scan engine. Hub engines give their table size as the
 * logarithm of the number of entries.
 */
const HUB_ENTRY_BYTES = 16;

function capOf(option: string, { threads, hashMb, tablebasePieces }: Caps): number {
  const byName = new Map([
    ["threads", threads],
    ["hash", hashMb],
    ["tt-size", Math.floor(Math.log2((hashMb * 2 ** 20) / HUB_ENTRY_BYTES))],
    ["tablebase", tablebasePieces],
    ["bb-size", tablebasePieces],
  ]);
  return byName.get(option.toLowerCase()) ?? Infinity;
}

export function checkCap(option: string, value: unknown, caps: Caps): void {
  const cap = capOf(option, caps);
  // Negative values are rejected too, because some engines read them as huge numbers.
  if (cap < Infinity && !(Number(value) >= 0 && Number(value) <= cap))
    throw new InputError(`${option}: this lab allows no more than ${cap}`);
}
