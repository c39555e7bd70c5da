// Training positions, kept in blocks of shared memory that any thread can read.

import { shuffled } from "../openings/order.js";
import { drawBelow } from "../openings/seeds.js";

/**
 * The features of all positions in one list. Feature i adds `amounts[i]` times the weight with
 * index `weights[i]` to the evaluation. The features of position n end before index `ends[n]`.
 */
export interface Rows {
  readonly ends: Int32Array;
  readonly weights: Int32Array;
  readonly amounts: Float32Array;
}

export interface Block {
  /** The result of each position's game, from 0 to 1, for the side to move. */
  readonly results: Float32Array;
  readonly scores: Float32Array;
  /**
   * For stored games, how each position relates to the next one: 1 if the same side is to move, -1
   * if the other side is, and 0 if the next position is from another game.
   */
  readonly sequels?: Int8Array;
  /** Feature lists, or packed positions, which are ten times smaller and quick to expand. */
  readonly features: Uint8Array | Rows;
}

export interface TrainingSet {
  readonly training: readonly Block[];
  /** Positions from games that are used only to measure the loss, never for training. */
  readonly validation: readonly Block[];
  /**
   * The number of games that the positions came from. A feature file does not identify games, so
   * its groups of games are counted instead.
   */
  readonly size: { readonly count: number; readonly unit: "game" | "group" };
}

export function positionsIn(blocks: readonly Block[]): number {
  return blocks.reduce((sum, { results }) => sum + results.length, 0);
}

export function inRandomOrder(blocks: readonly Block[], seed: number): Block[] {
  return [...shuffled(blocks.length, seed)].flatMap((index) => blocks[index] ?? []);
}

/** Copies the values to a typed array in shared memory. */
export function shared<Values extends { set(values: ArrayLike<number>): void }>(
  Type: { new (buffer: ArrayBufferLike): Values; readonly BYTES_PER_ELEMENT: number },
  values: ArrayLike<number>,
): Values {
  const copy = new Type(new SharedArrayBuffer(Type.BYTES_PER_ELEMENT * values.length));
  copy.set(values);
  return copy;
}

/**
 * A group is a set of related games, such as those with the same opening. About one group in ten is
 * kept for validation, chosen by a hash of the group's name.
 */
export function isValidation(group: string): boolean {
  let hash = 0x811c9dc5;
  for (let index = 0; index < group.length; index++)
    hash = Math.imul(hash ^ group.charCodeAt(index), 0x01000193);
  return drawBelow(10, hash) === 0;
}
