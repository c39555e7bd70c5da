// The combinations of pieces that the tablebase covers, with the same ids as in the kernel.

import { rulesKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";

export const MAX_TABLEBASE_PIECES = 5;

/** A tablebase of up to this many pieces takes seconds, and is built when first needed. */
export const SMALL_TABLEBASE_PIECES = 4;

/** A combination of pieces. It has one slice (table) for each side to move, or one if both sides are equal. */
export interface Material {
  /** For example, `KKM-K` is two kings and a man against a king. */
  readonly name: string;
  readonly pieces: number;
  readonly men: number;
  /** Each slice's id in the kernel, and its size in bytes. */
  readonly slices: readonly { readonly id: number; readonly bytes: number }[];
}

interface Side {
  readonly men: number;
  readonly kings: number;
}

function sidesOf(pieces: number): Side[] {
  return Array.from({ length: pieces + 1 }, (_, men) => ({ men, kings: pieces - men }));
}

function codeOf({ men, kings }: Side): number {
  return men + 8 * kings;
}

function nameOf({ men, kings }: Side): string {
  return "K".repeat(kings) + "M".repeat(men);
}

export function bytesOf({ slices }: Material): number {
  return slices.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Lists every material with up to `most` pieces, each after all that a capture or promotion can lead to. */
export function materialsUpTo(most: number): Material[] {
  const { exports } = new Kernel(rulesKernel());
  const materials: Material[] = [];
  for (let pieces = 2; pieces <= most; pieces++) {
    for (let fewer = 1; 2 * fewer <= pieces; fewer++) {
      for (const one of sidesOf(pieces - fewer)) {
        for (const other of sidesOf(fewer).filter(
          ({ men }) => 2 * fewer < pieces || men >= one.men,
        )) {
          const ids = new Set([codeOf(one) + 64 * codeOf(other), codeOf(other) + 64 * codeOf(one)]);
          const slices = [...ids].map((id) => ({ id, bytes: exports.tableSize(id) }));
          materials.push({
            name: `${nameOf(one)}-${nameOf(other)}`,
            pieces,
            men: one.men + other.men,
            slices,
          });
        }
      }
    }
  }
  return materials.toSorted(
    (a, b) => a.pieces - b.pieces || a.men - b.men || bytesOf(b) - bytesOf(a),
  );
}

/** Whether a capture or a crowning may turn `material` into `other`, which must then be built first. */
export function leadsTo(material: Material, other: Material): boolean {
  if (other.pieces !== material.pieces) return other.pieces < material.pieces;
  return other.men === material.men - 1 && other.name.indexOf("-") === material.name.indexOf("-");
}
