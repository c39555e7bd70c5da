// Copies weights into a kernel's memory. This file must work in a browser.

import type { KernelExports } from "../../rules/kernel-interface.js";

export function networkIn(kernel: KernelExports): Uint8Array {
  const address = kernel.networkAddress();
  return new Uint8Array(kernel.memory.buffer, address, kernel.networkBytes());
}

/** Without a network, the evaluation counts only the material. */
export function setNetwork(kernel: KernelExports, network: Uint8Array | undefined): void {
  if (network === undefined) networkIn(kernel).fill(0);
  else networkIn(kernel).set(network);
  kernel.networkChanged();
}

export function setPatternTable(kernel: KernelExports, table: Int16Array): void {
  new Int16Array(kernel.memory.buffer, kernel.weightAddress(), table.length).set(table);
  kernel.weightsChanged();
}
