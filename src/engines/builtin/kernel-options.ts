import type { KernelExports } from "../../rules/kernel-interface.js";
import { Kernel } from "../../rules/kernel.js";
import type { OptionDeclaration, OptionValues } from "../options.js";

export function tablebasePiecesOf(options: OptionValues): number {
  return Number(options["tablebase"] ?? 0);
}

/** Returns the number of search threads that a built-in engine's options ask for. */
export function threadsOf(options: OptionValues): number {
  return Number(options["threads"]) || 1;
}

function declarationsIn({ exports }: Kernel): OptionDeclaration[] {
  const { buffer } = exports.memory;
  return Array.from({ length: exports.optionCount() }, (_, index): OptionDeclaration => {
    const text = exports.optionDeclaration(index);
    // AssemblyScript stores a string as UTF-16, after its length in bytes.
    const bytes = new DataView(buffer).getUint32(text - 4, true);
    return JSON.parse(String.fromCharCode(...new Uint16Array(buffer, text, bytes / 2)));
  });
}

const declarations = new WeakMap<WebAssembly.Module, OptionDeclaration[]>();

export function optionsOfKernel(module: WebAssembly.Module): OptionDeclaration[] {
  const declared = declarations.get(module) ?? declarationsIn(new Kernel(module));
  declarations.set(module, declared);
  return declared;
}

/** Sets only the options in `values`. The kernel receives a choice as its index in the list. */
export function setKernelOptions(
  kernel: KernelExports,
  declared: readonly OptionDeclaration[],
  values: OptionValues,
): void {
  for (const [index, option] of declared.entries()) {
    const value = values[option.name];
    if (value === undefined) continue;
    const isChoice = option.type === "choice";
    kernel.setOption(index, isChoice ? option.choices.indexOf(String(value)) : Number(value));
  }
}
