// Finding and compiling the two kernels that this copy of damarena was built with.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { contentHash } from "../system/content-hash.js";
import { InputError } from "../system/errors.js";
import { packageFile } from "../system/package.js";

export const KERNEL_SOURCE = packageFile("src/kernel");
/** The built-in engine. Its hash is part of an engine's identity. */
export const KERNEL_FILE = packageFile("dist/kernel.wasm");
/** The built-in engine, plus the code that `kernel/tools.ts` lists. */
export const RULES_KERNEL_FILE = packageFile("dist/kernel.tools.wasm");
/** Holds the hash of the source that the kernels were built from. */
export const KERNEL_STAMP = packageFile("dist/kernel.source");

let eager = false;
let bytes: Uint8Array | undefined;
let rulesModule: WebAssembly.Module | undefined;
const compiled = new Map<string, WebAssembly.Module>();

export function hashOfKernelSource(): string {
  // Editors leave swap and lock files whose names start with a dot.
  const files = readdirSync(KERNEL_SOURCE, { recursive: true, encoding: "utf8" })
    .filter((name) => /^[^.].*\.(ts|json)$/.test(basename(name)))
    .toSorted()
    .map((name) => [name, readFileSync(join(KERNEL_SOURCE, name), "utf8")]);
  return contentHash(JSON.stringify(files));
}

/** Whether the kernel's source was edited after the build. Only a Git checkout has the source. */
export function kernelIsStale(): boolean {
  if (!existsSync(KERNEL_SOURCE)) return false;
  return !existsSync(KERNEL_STAMP) || readFileSync(KERNEL_STAMP, "utf8") !== hashOfKernelSource();
}

export function kernelBytes(): Uint8Array {
  bytes ??= readFileSync(KERNEL_FILE);
  return bytes;
}

/**
 * V8 first runs WebAssembly unoptimised, which would make an engine slow on its first moves. After
 * this call, kernels are compiled with V8 flags that prevent that. The flags affect the whole
 * process, so library code must not call this function.
 */
export function optimiseKernelsAtOnce(): void {
  eager = true;
}

/**
 * Returns the V8 features to disable so that a kernel is optimised at once. From V8 version 14 on,
 * the list is empty: that optimiser aborts the process if it has no profile from unoptimised code.
 */
export function featuresToSuspend(v8Version: string): string[] {
  return Number(v8Version.split(".")[0]) < 14 ? ["liftoff", "wasm-lazy-compilation"] : [];
}

function compile(code: Uint8Array): WebAssembly.Module {
  const suspended = eager ? featuresToSuspend(process.versions.v8) : [];
  for (const feature of suspended) setFlagsFromString(`--no-${feature}`);
  try {
    return new WebAssembly.Module(Uint8Array.from(code));
  } catch {
    throw new InputError("it is not a damarena kernel, or it is damaged");
  } finally {
    // Restore the flags. Changed flags would invalidate the code cache that new threads use.
    for (const feature of suspended) setFlagsFromString(`--${feature}`);
  }
}

export function compileKernel(code: Uint8Array): WebAssembly.Module {
  const hash = contentHash(code);
  const module = compiled.get(hash) ?? compile(code);
  compiled.set(hash, module);
  return module;
}

/** The kernel whose rules decide games. It is compiled lazily, as a command uses little of it. */
export function rulesKernel(): WebAssembly.Module {
  rulesModule ??= new WebAssembly.Module(readFileSync(RULES_KERNEL_FILE));
  return rulesModule;
}

/** Compiles the rules with full optimisation at once, for a command that measures their speed. */
export function optimiseRulesKernel(): void {
  rulesModule = compile(readFileSync(RULES_KERNEL_FILE));
}

/**
 * Gives a worker thread the kernel that the main thread compiled, so that rebuilding damarena
 * cannot affect a running job.
 */
export function adoptRulesKernel(module: WebAssembly.Module): void {
  rulesModule = module;
}
