import { listed } from "../../input/phrases.js";
import { rulesOf, type Variant } from "../../rules/variant.js";
import { InputError, messageOf, quoted, RunError, shortageOf } from "../../system/errors.js";
import { guardingChildren } from "../../system/pool/children.js";
import { StartupTimeout } from "../fault.js";
import { externalKindOf } from "../kinds.js";
import type { OptionDeclaration } from "../options.js";
import { isBuiltin, type Player } from "../player.js";
import type { RunningEngine } from "../running-engine.js";
import { withReadableTail } from "../stderr-tail.js";
import { unfilledIn, type ExternalDefinition } from "./definition.js";
import type { ExternalEngine, StartOptions } from "./external-engine.js";
import { checkUnchanged, hashedFiles } from "./file-hashes.js";

export async function describeStartFailure(
  name: string,
  engine: RunningEngine | undefined,
  error: unknown,
): Promise<string> {
  const advice = error instanceof StartupTimeout ? "; --startup-timeout allows longer" : "";
  const errorMessage = [
    `engine ${quoted(name)}: ${messageOf(error)}${advice}`,
    await engine?.evidence?.(),
  ];
  return shortageOf(error) ?? withReadableTail(errorMessage.filter(Boolean).join("; "));
}

export function checkVariant(definition: ExternalDefinition, variant: Variant): void {
  const played = definition.variants ?? externalKindOf(definition).defaultVariants ?? [variant];
  if (played.includes(variant) || played.includes(rulesOf(variant))) return;
  throw new InputError(
    `it plays ${listed(played)}, not ${variant}; its definition lists its variants`,
  );
}

/**
 * Starts an engine, calls `use` after the handshake, and then closes the engine. If the engine
 * fails, an `InputError` is thrown.
 */
export function withEngineProcess<T>(
  name: string,
  definition: ExternalDefinition,
  startOptions: StartOptions & { readonly signal?: AbortSignal },
  use: (engine: ExternalEngine) => T | Promise<T>,
): Promise<T> {
  return guardingChildren(async () => {
    const engine = await externalKindOf(definition).adapter(definition, startOptions);
    const quit = (): void => void engine.quit();
    startOptions.signal?.addEventListener("abort", quit);
    try {
      startOptions.signal?.throwIfAborted();
      checkVariant(definition, startOptions.variant);
      checkUnchanged(hashedFiles(definition));
      await engine.handshake();
      return await use(engine);
    } catch (error) {
      startOptions.signal?.throwIfAborted();
      const Kind = error instanceof RunError ? RunError : InputError;
      throw new Kind(await describeStartFailure(name, engine, error), { cause: error });
    } finally {
      startOptions.signal?.removeEventListener("abort", quit);
      await engine.quit();
    }
  });
}

/** Starts an external engine once before a run, to find problems early. Returns its options. */
export async function tryOut(
  { name, definition }: Player,
  startOptions: StartOptions & { readonly signal?: AbortSignal },
): Promise<readonly OptionDeclaration[]> {
  if (isBuiltin(definition)) return [];
  const kind = externalKindOf(definition);
  for (const place of unfilledIn(definition, kind.placeholders)) {
    startOptions.onWarning?.(
      `{${place}} is passed as it stands, because no option ${quoted(place)} is given`,
    );
  }
  // Call `prepare` now to show its warnings, because game threads cannot show them.
  return withEngineProcess(name, definition, startOptions, async (engine) => {
    if (kind.warnsInPrepare?.(definition) === true) await engine.prepare();
    return engine.declared ?? [];
  });
}
