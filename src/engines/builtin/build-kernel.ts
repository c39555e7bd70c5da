// Compiling the kernel's source. Only a checkout has the compiler, so this is loaded on demand.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  hashOfKernelSource,
  KERNEL_FILE,
  KERNEL_SOURCE,
  KERNEL_STAMP,
  kernelIsStale,
} from "../../rules/kernel-file.js";
import { InputError } from "../../system/errors.js";

/**
 * Node 20 does not inline one WebAssembly function into another, and AssemblyScript inlines only the
 * tiniest. A second pass inlines up to this size, which lets the source keep its short functions.
 */
const INLINE_SIZE = 400;

async function inlined(code: Uint8Array): Promise<Uint8Array> {
  const { default: binaryen } = await import("assemblyscript/binaryen");
  const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SignExt } =
    binaryen.Features;
  const module = binaryen.readBinary(code);
  module.setFeatures(BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | SignExt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(INLINE_SIZE);
  binaryen.setFlexibleInlineMaxSize(INLINE_SIZE);
  binaryen.setAllowInliningFunctionsWithLoops(true);
  module.optimize();
  const optimised = module.emitBinary();
  module.dispose();
  return optimised;
}

/** The same source always gives the same bytes, and so the same engine identities. */
export async function buildKernel(sourceFolder: string): Promise<Uint8Array> {
  const { main: compile } = await import("assemblyscript/asc");
  let code: Uint8Array | undefined;
  let messages = "";
  const { error } = await compile(
    ["--config", join(sourceFolder, "asconfig.json"), "--baseDir", sourceFolder, "-o", "kernel"],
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

/** Builds this checkout's kernel, unless it is up to date. */
export async function refreshKernel(): Promise<void> {
  if (existsSync(KERNEL_FILE) && !kernelIsStale()) return;
  const source = hashOfKernelSource();
  writeFileSync(KERNEL_FILE, await buildKernel(KERNEL_SOURCE));
  writeFileSync(KERNEL_STAMP, source);
}
