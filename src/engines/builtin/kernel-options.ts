import type { KernelExports } from "../../rules/kernel-interface.js";
import { Kernel } from "../../rules/kernel.js";
import { InputError } from "../../system/errors.js";
import { checkOptions, type OptionDeclaration, type OptionValues } from "../options.js";

export function tablebasePiecesOf(options: OptionValues): number {
  return Number(options["tablebase"] ?? 0);
}

function declarationsIn({ exports }: Kernel): OptionDeclaration[] {
  const memory = Buffer.from(exports.memory.buffer);
  return Array.from({ length: exports.optionCount() }, (_, index): OptionDeclaration => {
    const text = exports.optionDeclaration(index);
    return JSON.parse(memory.toString("utf16le", text, text + memory.readUInt32LE(text - 4)));
  });
}

const declarations = new WeakMap<WebAssembly.Module, OptionDeclaration[]>();

export function optionsOfKernel(module: WebAssembly.Module): OptionDeclaration[] {
  const declared = declarations.get(module) ?? declarationsIn(new Kernel(module));
  declarations.set(module, declared);
  return declared;
}

/**
 * Like `checkOptions`, but with a clear error if an old kernel lacks the `threads` option. The
 * usual error would treat `threads` as a typo for the option `threats`.
 */
export function checkKernelOptions(
  declared: readonly OptionDeclaration[],
  given: Readonly<Record<string, unknown>>,
  alsoKnown?: readonly string[],
): OptionValues {
  if ("threads" in given && !declared.some(({ name }) => name === "threads")) {
    throw new InputError(
      'its kernel is older than the option "threads", and searches on one; leave the option out',
    );
  }
  return checkOptions(declared, given, alsoKnown);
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
