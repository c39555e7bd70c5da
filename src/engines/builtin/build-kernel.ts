// Compiling the kernel's source. Only a checkout has the compiler, so this is loaded on demand.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  hashOfKernelSource,
  KERNEL_FILE,
  KERNEL_SOURCE,
  KERNEL_STAMP,
  kernelIsStale,
} from "../../rules/kernel-file.js";
import { InputError } from "../../system/errors.js";

/** What the second pass reads of a kernel's asconfig.json, so that an old revision builds as it did. */
interface KernelConfig {
  /**
   * The largest function to inline, and the largest that calls no other. Too high a limit for `any`
   * copies the recursive search into itself, which slows it.
   */
  readonly inlining?: { readonly any: number; readonly leaf: number };
  readonly options: { readonly enable?: readonly string[] };
}

/**
 * Node 20 does not inline one WebAssembly function into another, and AssemblyScript inlines only the
 * tiniest. This second pass does, which lets the source keep its short functions.
 */
async function inlined(code: Uint8Array, config: KernelConfig): Promise<Uint8Array> {
  const { any, leaf } = config.inlining ?? { any: 400, leaf: 400 };
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const { BulkMemory, BulkMemoryOpt, MutableGlobals, MVP, NontrappingFPToInt, SignExt, SIMD128 } =
    binaryen.Features;
  const module = binaryen.readBinary(code);
  const simd = config.options.enable?.includes("simd") === true ? SIMD128 : MVP;
  module.setFeatures(
    BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | SignExt | simd,
  );
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(any);
  binaryen.setFlexibleInlineMaxSize(leaf);
  binaryen.setAllowInliningFunctionsWithLoops(true);
  module.optimize();
  const optimised = module.emitBinary();
  module.dispose();
  return optimised;
}

/** The same source always gives the same bytes, and so the same engine identities. */
export async function buildKernel(sourceFolder: string): Promise<Uint8Array> {
  const { main: compile } = await import("assemblyscript/asc");
  const config = join(sourceFolder, "asconfig.json");
  let code: Uint8Array | undefined;
  let messages = "";
  const { error } = await compile(["--config", config, "--baseDir", sourceFolder, "-o", "kernel"], {
    stderr: { write: (text) => void (messages += String(text)) },
    writeFile: (_name, contents) => {
      if (typeof contents !== "string") code = contents;
    },
  });
  if (error !== null || code === undefined) {
    throw new InputError(`the kernel does not compile:\n${messages}`);
  }
  return inlined(code, JSON.parse(readFileSync(config, "utf8")));
}

/** Builds this checkout's kernel, unless it is up to date. */
export async function refreshKernel(): Promise<void> {
  if (existsSync(KERNEL_FILE) && !kernelIsStale()) return;
  const source = hashOfKernelSource();
  writeFileSync(KERNEL_FILE, await buildKernel(KERNEL_SOURCE));
  writeFileSync(KERNEL_STAMP, source);
}
