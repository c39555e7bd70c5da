// The endgame tablebase in memory: one copy, which all threads share.

import type { KernelHost } from "../rules/kernel-interface.js";
import { bytesOf, type Material } from "./material.js";

export interface Tablebase {
  readonly pieces: number;
  readonly entries: ReadonlyMap<number, Uint8Array>;
}

/** Allocates one block of shared memory for a material's tables, with a view for each table. */
export function roomFor(material: Material): { whole: Uint8Array; parts: [number, Uint8Array][] } {
  const whole = new Uint8Array(new SharedArrayBuffer(bytesOf(material)));
  let end = 0;
  return {
    whole,
    parts: material.slices.map(({ id, bytes }) => [id, whole.subarray(end, (end += bytes))]),
  };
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
      if (entry === undefined) throw new Error("an endgame table that is needed is not loaded");
      return entry;
    },
  };
}
