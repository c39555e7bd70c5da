import type { KernelExports } from "../../rules/kernel-interface.js";
import type { Variant } from "../../rules/variant.js";
import type { OptionValues } from "../options.js";
import { setPatternTable } from "./kernel-weights.js";
import { loadNetwork, networkFor, parseNetworks, type Networks } from "./networks.js";
import { parseWeights } from "./pattern-weights.js";

export type Weights =
  | { readonly evaluation: "pattern"; readonly table: Int16Array }
  | { readonly evaluation: "neural"; readonly networks: Networks };

export function takesWeights({ evaluation }: OptionValues): boolean {
  return evaluation === "pattern" || evaluation === "neural";
}

export function readWeights(
  file: Uint8Array,
  { evaluation }: OptionValues,
  kernel: KernelExports,
): Weights {
  return evaluation === "neural"
    ? { evaluation, networks: parseNetworks(file, kernel) }
    : { evaluation: "pattern", table: parseWeights(file, kernel) };
}

/** Loads weights into a kernel. Call the returned function whenever the variant changes. */
export function installWeights(
  kernel: KernelExports,
  weights: Weights | undefined,
): (variant: Variant) => void {
  if (weights?.evaluation === "pattern") setPatternTable(kernel, weights.table);
  if (weights?.evaluation !== "neural") return () => {};

  let loaded: Uint8Array | undefined;
  return (variant) => {
    const network = networkFor(weights.networks, variant);
    if (network !== loaded) loadNetwork(kernel, network);
    loaded = network;
  };
}
