// The combinations of pieces that the tablebase covers. They have the same ids as in the kernel,
// which is the WebAssembly code for the rules and the search.

import { rulesKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";

export const MAX_TABLEBASE_PIECES = 5;

/** A tablebase of up to this many pieces is built when first needed, which takes seconds. */
export const SMALL_TABLEBASE_PIECES = 4;

/**
 * A combination of pieces. It has one table ("slice") for each side to move, or a single table if
 * both sides have the same pieces.
 */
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

/**
 * Lists every combination of up to `most` pieces. Each comes after the combinations that a capture
 * or a promotion can turn it into.
 */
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

/** Whether a capture or promotion may turn `material` into `other`, so `other` is built first. */
export function leadsTo(material: Material, other: Material): boolean {
  if (other.pieces !== material.pieces) return other.pieces < material.pieces;
  return other.men === material.men - 1 && other.name.indexOf("-") === material.name.indexOf("-");
}
