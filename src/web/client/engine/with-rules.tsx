// Loads the kernel, after which `rules/` and `notation/` work in the page as they do in Node.

import type { ComponentChildren, VNode } from "preact";
import { InputError } from "../../../system/errors.js";
import { KERNEL_PATH } from "../../engine-files.js";
import { useLoaded } from "../api.js";
import { Progress } from "../parts.js";
import { fileAt, forgetFile } from "./downloads.js";
import { adoptRulesKernel } from "./kernel-module.js";

/**
 * A module that only declares a function type with a `v128` result. SIMD is the only optional feature
 * of WebAssembly that the kernel uses.
 */
const SIMD_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

let loaded = false;

function refuse(missing: string): never {
  throw new InputError(
    `This browser cannot run the rules and the engine, because it lacks ${missing}. Stored games can still be viewed. A current Chrome, Edge, Firefox or Safari has all that is needed.`,
  );
}

export async function loadRules(): Promise<void> {
  if (loaded) return;
  if (typeof WebAssembly === "undefined") refuse("WebAssembly");
  if (typeof Worker === "undefined") refuse("Web Workers");
  if (typeof DecompressionStream === "undefined") refuse("DecompressionStream");
  if (!WebAssembly.validate(SIMD_MODULE)) refuse("WebAssembly's SIMD instructions");
  const code = await fileAt(KERNEL_PATH);
  if (!WebAssembly.validate(code)) {
    forgetFile(KERNEL_PATH);
    throw new Error(`The file ${KERNEL_PATH} is damaged.`);
  }
  adoptRulesKernel(await WebAssembly.compile(code));
  loaded = true;
}

/** Shows its children once the rules have loaded, or else the reason why they cannot be loaded. */
export function WithRules({ children }: { children: ComponentChildren }): VNode {
  const loading = useLoaded("rules", loadRules);
  return loaded ? <>{children}</> : <Progress of={[loading]} />;
}
