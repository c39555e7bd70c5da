// This file must work in a browser.

import type { KernelExports, KernelHost } from "./kernel-interface.js";
import { Kernel } from "./kernel.js";
import type { SharedKernel } from "./shared-memory.js";

/**
 * Starts another thread's instance of a kernel whose memory is shared. This resets the memory, so
 * threads must join one at a time, before the kernel is used. `startBytes` is the size of the memory
 * just after the first instance started.
 */
export function joinKernel(
  { module, memory }: SharedKernel,
  startBytes: number,
  host: Partial<KernelHost> = {},
): KernelExports {
  // With zeroed memory, this instance allocates every object at the same address as the first did.
  new Uint8Array(memory.buffer, 0, startBytes).fill(0);
  return new Kernel(module, host, memory).exports;
}
