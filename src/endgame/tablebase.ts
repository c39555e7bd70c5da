// The endgame tablebase in memory: one copy, which all threads share.

import type { KernelHost } from "../rules/kernel-interface.js";
import { bytesOf, type Material } from "./material.js";

export interface Tablebase {
  readonly pieces: number;
  readonly entries: ReadonlyMap<number, Uint8Array>;
}

/** Splits the bytes of a material into its tables, each with its id. */
export function tablesIn(material: Material, whole: Uint8Array): [number, Uint8Array][] {
  let end = 0;
  return material.slices.map(({ id, bytes }) => [id, whole.subarray(end, (end += bytes))]);
}

/** Allocates one block of shared memory for a material's tables, with a view for each table. */
export function roomFor(material: Material): { whole: Uint8Array; parts: [number, Uint8Array][] } {
  const whole = new Uint8Array(new SharedArrayBuffer(bytesOf(material)));
  return { whole, parts: tablesIn(material, whole) };
}

export class MissingTable extends Error {
  constructor(readonly id: number) {
    super("an endgame table that is needed is not loaded");
  }
}

/** The callback through which a kernel probes the tablebase. */
export function tablebaseHost({
  entries,
}: Pick<Tablebase, "entries">): Pick<KernelHost, "tableEntry"> {
  const byId = Array.from({ length: Math.max(0, ...entries.keys()) + 1 }, (_, id) =>
    entries.get(id),
  );
  return {
    tableEntry: (material, index) => {
      const entry = byId[material]?.[index];
      if (entry === undefined) throw new MissingTable(material);
      return entry;
    },
  };
}
