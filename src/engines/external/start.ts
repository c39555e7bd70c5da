// Starting other people's engines, and finding what is wrong with one before it plays.

import type { Variant } from "../../rules/variant.js";
import { InputError, messageOf, quoted, RunError, shortageOf } from "../../system/errors.js";
import { guardingChildren } from "../../system/pool/children.js";
import type { RunningEngine } from "../running-engine.js";
import type { ExternalDefinition } from "./definition.js";
import { DxpEngine } from "./dxp/dxp-engine.js";
import type { ExternalEngine, StartOptions } from "./external-engine.js";
import { changedFile, hashedFiles } from "./file-hashes.js";
import { HubEngine } from "./hub/hub-engine.js";
import { ModuleEngine } from "./module/module-engine.js";
import { respelled } from "./path-words.js";

/** The definition with words that lead to the very files that were hashed. */
function pinned(definition: ExternalDefinition): ExternalDefinition {
  const { command, onPath, settings, named = [] } = definition;
  // An engine with settings runs in a folder of its own, from which `..` leads elsewhere.
  const outside = Object.keys(settings).length === 0 ? [] : named;
  const pathOf = (word: string): string | undefined =>
    word.includes("..") ? outside.find((file) => file.word === word)?.path : undefined;
  return { ...respelled(definition, pathOf), command: onPath ?? command };
}

export function adapterFor(stored: ExternalDefinition, startOptions: StartOptions): ExternalEngine {
  const definition = pinned(stored);
  if (definition.dxp !== null) return new DxpEngine(definition, definition.dxp, startOptions);
  return definition.protocol === "hub"
    ? new HubEngine(definition, startOptions)
    : new ModuleEngine(definition, startOptions);
}

/** An error of an engine, with its name and its last words. */
export async function complaintAbout(
  name: string,
  engine: RunningEngine | undefined,
  error: unknown,
): Promise<string> {
  const advice = /^no .* within /.test(messageOf(error)) ? "; --startup-timeout allows longer" : "";
  const complaint = [
    `engine ${quoted(name)}: ${messageOf(error)}${advice}`,
    await engine?.evidence?.(),
  ];
  return shortageOf(error) ?? complaint.filter(Boolean).join("; ");
}

export function checkUnchanged(files: ExternalDefinition["files"]): void {
  const path = changedFile(files);
  if (path === undefined) return;
  throw new InputError(
    `${path} has changed since the run began; put the old file back to go on, or start a new run. ` +
      'A copy made by "engine freeze" is safe from a new build. ' +
      "If the engine writes there itself, list its option or the path under unhashed",
  );
}

function checkVariant({ protocol, variants }: ExternalDefinition, variant: Variant): void {
  // A Hub engine says what it plays, and a module is given our own rules.
  const played = variants ?? (protocol === "dxp" ? ["international"] : [variant]);
  if (played.includes(variant)) return;
  throw new InputError(
    `it plays ${played.join(", ")}, not ${variant}; its definition lists its variants`,
  );
}

/** Starts an engine as far as its greeting, for the length of `use`. Its faults are then bad input. */
export function withEngineProcess<T>(
  name: string,
  definition: ExternalDefinition,
  startOptions: StartOptions & { readonly signal?: AbortSignal },
  use: (engine: ExternalEngine) => T | Promise<T>,
): Promise<T> {
  return guardingChildren(async () => {
    const engine = adapterFor(definition, startOptions);
    const quit = (): void => void engine.quit();
    startOptions.signal?.addEventListener("abort", quit);
    try {
      checkVariant(definition, startOptions.variant);
      checkUnchanged(hashedFiles(definition));
      await engine.handshake();
      return await use(engine);
    } catch (error) {
      startOptions.signal?.throwIfAborted();
      const Kind = error instanceof RunError ? RunError : InputError;
      throw new Kind(await complaintAbout(name, engine, error));
    } finally {
      startOptions.signal?.removeEventListener("abort", quit);
      await engine.quit();
    }
  });
}
