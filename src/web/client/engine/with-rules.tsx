// Loads the kernel, after which `rules/` and `notation/` work in the page as they do in Node.

import type { ComponentChildren, VNode } from "preact";
import { InputError } from "../../../system/errors.js";
import { KERNEL_PATH } from "../../engine-files.js";
import { useLoaded } from "../api.js";
import { Progress } from "../parts.js";
import { fileAt } from "./downloads.js";
import { adoptRulesKernel } from "./kernel-module.js";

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
  const code = await fileAt(KERNEL_PATH);
  // SIMD is the only optional feature of WebAssembly that the kernel uses.
  if (!WebAssembly.validate(code)) refuse("WebAssembly's SIMD instructions");
  adoptRulesKernel(await WebAssembly.compile(code));
  loaded = true;
}

/** Shows its children once the rules have loaded, or else the reason why they cannot be loaded. */
export function WithRules({ children }: { children: ComponentChildren }): VNode {
  const loading = useLoaded("rules", loadRules);
  return loaded ? <>{children}</> : <Progress of={[loading]} />;
}
