import { adoptRulesKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";
import { Position } from "../rules/position.js";
import { workerStart } from "../system/pool/worker-start.js";
import type { BuildTask } from "./build.js";
import { tablebaseHost } from "./tablebase.js";

const { setup: rules, stop } = workerStart<WebAssembly.Module>();
adoptRulesKernel(rules);

/**
 * Computes the tables of one combination of pieces into `entries`. Returns false if it was stopped
 * early.
 */
export default function build({ material, entries }: BuildTask): boolean {
  const kernel = new Kernel(rules, {
    ...tablebaseHost({ entries }),
    stopRequested: () => stop.raised,
  });
  const { exports } = kernel;
  kernel.load(Position.start());
  if (exports.buildTables(material.slices[0]?.id ?? 0) === 0) return false;
  for (const [side, { id, bytes }] of material.slices.entries()) {
    entries
      .get(id)
      ?.set(new Uint8Array(exports.memory.buffer, exports.builtAddress(side === 1), bytes));
  }
  return true;
}
