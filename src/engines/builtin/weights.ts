import type { KernelExports } from "../../rules/kernel-interface.js";
import { VARIANTS, type Variant } from "../../rules/variant.js";
import { InputError } from "../../system/errors.js";
import type { OptionValues } from "../options.js";
import { setPatternTable } from "./kernel-weights.js";
import { loadNetwork, makeNetworks, networkFor, parseNetworks, type Networks } from "./networks.js";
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

/** Makes one file from the files that an engine lists. A single file is returned unchanged. */
export function joinWeights(
  parts: readonly { readonly bytes: Uint8Array; readonly weights: Weights }[],
  kernel: KernelExports,
): Uint8Array {
  const [first, second] = parts;
  if (first !== undefined && second === undefined) return first.bytes;
  const networks = new Map<number, Uint8Array>();
  for (const { weights } of parts) {
    if (weights.evaluation === "pattern")
      throw new InputError("the pattern evaluation takes only one file");
    for (const [variant, network] of weights.networks) {
      if (networks.has(variant))
        throw new InputError(
          `two of the files have a network for ${VARIANTS[variant] ?? "the same variant"}; list only one of them`,
        );
      networks.set(variant, network);
    }
  }
  return makeNetworks(networks, kernel);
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
