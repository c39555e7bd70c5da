import { availableParallelism } from "node:os";
import { compileKernel } from "../rules/kernel-file.js";
import { messageOf } from "../system/errors.js";
import { optionsOfKernel } from "./builtin/kernel-options.js";
import type { BrokenEngine } from "./definitions/broken.js";
import type { ResolvedEngine } from "./definitions/resolve.js";
import { startOptionsFor, type StartOptions } from "./external/external-engine.js";
import { withEngineProcess } from "./external/start.js";
import { kindOf } from "./kinds.js";
import type { OptionDeclaration } from "./options.js";
import { isBuiltin } from "./player.js";

/** Returns the options that an engine declares. An external engine is started to get them. */
export async function declaredOptions(
  { player, assets }: Pick<ResolvedEngine, "player" | "assets">,
  startOptions: StartOptions & { readonly signal?: AbortSignal },
): Promise<readonly OptionDeclaration[]> {
  const { name, definition } = player;
  if (!isBuiltin(definition))
    return withEngineProcess(name, definition, startOptions, ({ declared = [] }) => declared);
  return optionsOfKernel(compileKernel(assets.get(definition.kernel) ?? new Uint8Array()));
}

/** How long `engine list` waits for an engine to load. A run allows much more time. */
export const LIST_WAIT_MS = 5000;

/**
 * Starts each engine whose kind has `isTriedByList`, to check that it loads. An engine that is
 * still loading after `waitMs` is reported as slow, not as broken.
 */
export async function tryLoading(
  engines: readonly ResolvedEngine[],
  waitMs = LIST_WAIT_MS,
): Promise<{ broken: BrokenEngine[]; slow: string[] }> {
  const waiting = engines.map(({ player }) => player).values();
  const broken: BrokenEngine[] = [];
  const slow: string[] = [];
  const tryInTurn = async (): Promise<void> => {
    for (const { name, definition } of waiting) {
      if (isBuiltin(definition) || kindOf(definition).isTriedByList !== true) continue;
      const signal = AbortSignal.timeout(waitMs);
      try {
        await withEngineProcess(
          name,
          definition,
          { ...startOptionsFor(definition), signal },
          () => {},
        );
      } catch (error) {
        if (error === signal.reason) slow.push(name);
        else broken.push({ name, reason: messageOf(error) });
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, tryInTurn));
  return { broken: broken.toSorted((a, b) => (a.name < b.name ? -1 : 1)), slow: slow.toSorted() };
}
