import type { Book } from "./book.js";
import { drawBelow } from "./seeds.js";

export const ORDERS = ["random", "sequential"] as const;

export type Order = (typeof ORDERS)[number];

export function shuffled(size: number, seed: number): Uint32Array {
  const order = new Uint32Array(size);
  for (let index = 0; index < size; index++) {
    const other = drawBelow(index + 1, seed, index);
    order[index] = order[other] ?? 0;
    order[other] = index;
  }
  return order;
}

/** Maps each pair of games to its opening. No opening is repeated until all have been used. */
export function openingsInOrder(book: Book, order: Order, seed: number): (pair: number) => string {
  const places = order === "random" ? shuffled(book.size, seed) : undefined;
  return (pair) => book.opening(places?.[pair % book.size] ?? pair % book.size);
}
