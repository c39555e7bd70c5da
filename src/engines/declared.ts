import { availableParallelism } from "node:os";
import { compileKernel } from "../rules/kernel-file.js";
import { messageOf } from "../system/errors.js";
import { optionsOfKernel } from "./builtin/builtin-engine.js";
import type { BrokenEngine } from "./definitions/broken.js";
import type { ResolvedEngine } from "./definitions/resolve.js";
import { DEFAULT_START_OPTIONS, type StartOptions } from "./external/external-engine.js";
import { withEngineProcess } from "./external/start.js";
import type { OptionDeclaration } from "./options.js";

/** The options that an engine has. Another program is started to ask it. */
export async function declaredOptions(
  { player, assets }: ResolvedEngine,
  startOptions: StartOptions,
): Promise<readonly OptionDeclaration[]> {
  const { name, definition } = player;
  if (definition.protocol !== "builtin")
    return withEngineProcess(name, definition, startOptions, ({ declared = [] }) => declared);
  return optionsOfKernel(compileKernel(assets.get(definition.kernel) ?? new Uint8Array()));
}

/** How long a list waits for a module, which is far less than a run would. */
const GLANCE_MS = 5000;

/** The modules among these engines that throw or hang as they are imported. */
export async function failingModules(engines: readonly ResolvedEngine[]): Promise<BrokenEngine[]> {
  const waiting = engines.map(({ player }) => player).values();
  const broken: BrokenEngine[] = [];
  const tryInTurn = async (): Promise<void> => {
    for (const { name, definition } of waiting) {
      if (definition.protocol !== "module") continue;
      const variant = definition.variants?.[0] ?? DEFAULT_START_OPTIONS.variant;
      await withEngineProcess(name, definition, { variant, startupMs: GLANCE_MS }, () => {}).catch(
        (error: unknown) => {
          const reason = messageOf(error).replace("--startup-timeout allows", "a run waits");
          broken.push({ name, reason });
        },
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, tryInTurn));
  return broken.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}
