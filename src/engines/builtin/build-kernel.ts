// Compiles the kernel, which is the WebAssembly code of the built-in engines. Only a git checkout
// has the compiler, so this module is loaded on demand.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  hashOfKernelSource,
  KERNEL_FILE,
  KERNEL_SOURCE,
  KERNEL_STAMP,
  kernelIsStale,
  RULES_KERNEL_FILE,
} from "../../rules/kernel-file.js";
import { InputError } from "../../system/errors.js";

/**
 * Size limits for inlining. The first applies to any function, and the second to a function that
 * makes no calls. With a higher `MAX_INLINED_SIZE`, the recursive search would be inlined into
 * itself, and would be slower.
 */
const MAX_INLINED_SIZE = 150;
const MAX_INLINED_LEAF_SIZE = 600;

/**
 * Inlines functions with Binaryen, so that short functions in the source cost no speed. Node 20
 * does not inline WebAssembly functions, and AssemblyScript inlines only the smallest.
 */
async function inlined(code: Uint8Array): Promise<Uint8Array> {
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SignExt, SIMD128 } =
    binaryen.Features;
  const module = binaryen.readBinary(code);
  module.setFeatures(
    BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | SignExt | SIMD128,
  );
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(MAX_INLINED_SIZE);
  binaryen.setFlexibleInlineMaxSize(MAX_INLINED_LEAF_SIZE);
  binaryen.setAllowInliningFunctionsWithLoops(true);
  module.optimize();
  const optimised = module.emitBinary();
  module.dispose();
  return optimised;
}

/** Compiles a kernel. The same source gives the same bytes, so engine identities are stable. */
export async function buildKernel(sourceFolder: string, entry = "index.ts"): Promise<Uint8Array> {
  const { main: compile } = await import("assemblyscript/asc");
  const config = join(sourceFolder, "asconfig.json");
  let code: Uint8Array | undefined;
  let messages = "";
  const { error } = await compile(
    [entry, "--config", config, "--baseDir", sourceFolder, "-o", "kernel"],
    {
      stderr: { write: (text) => void (messages += String(text)) },
      writeFile: (_name, contents) => {
        if (typeof contents !== "string") code = contents;
      },
    },
  );
  if (error !== null || code === undefined) {
    throw new InputError(`the kernel does not compile:\n${messages}`);
  }
  return inlined(code);
}

/** Builds this checkout's kernels, unless they are up to date. */
export async function refreshKernel(): Promise<void> {
  if ([KERNEL_FILE, RULES_KERNEL_FILE].every(existsSync) && !kernelIsStale()) return;
  const source = hashOfKernelSource();
  writeFileSync(KERNEL_FILE, await buildKernel(KERNEL_SOURCE));
  writeFileSync(RULES_KERNEL_FILE, await buildKernel(KERNEL_SOURCE, "tools.ts"));
  writeFileSync(KERNEL_STAMP, source);
}
