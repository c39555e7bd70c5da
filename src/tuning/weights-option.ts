// Passes fitted weights to an external engine, through an option that holds the file's path.

import { resolve } from "node:path";
import { declaredOptions } from "../engines/declared.js";
import { type ResolvedEngine } from "../engines/definitions/resolve.js";
import { saveEngine } from "../engines/definitions/save.js";
import { placeholdersIn, type ExternalDefinition } from "../engines/external/definition.js";
import type { StartOptions } from "../engines/external/external-engine.js";
import type { TrainingTable } from "../engines/external/training-table.js";
import { defaultsOf, type OptionDeclaration } from "../engines/options.js";
import { isBuiltin, withOptions } from "../engines/player.js";
import { unknownName } from "../input/suggestions.js";
import { isHubValue } from "../protocols/hub.js";
import { InputError, quoted } from "../system/errors.js";

export interface WeightsOption {
  readonly engine: ResolvedEngine;
  readonly option: string;
  /** The path of the weights file, which may not exist yet. */
  readonly file: string;
}

function trainingOf({ file }: ResolvedEngine): TrainingTable | undefined {
  return isBuiltin(file) ? undefined : file.training;
}

export function weightsOption(
  engine: ResolvedEngine,
  option: string | undefined,
  file: string,
): WeightsOption {
  return { engine, option: option ?? trainingOf(engine)?.option ?? "weights", file };
}

/** Returns the reason why the option cannot pass `path` to the engine, or `undefined` if it can. */
export function optionFault(
  definition: ExternalDefinition,
  declared: readonly OptionDeclaration[],
  option: string,
  path: string,
): string | undefined {
  const texts = declared.filter(({ type }) => type === "text").map(({ name }) => name);
  const names = [...texts, ...placeholdersIn(definition)];
  if (names.length === 0) return "it has no option for text";
  if (!names.includes(option)) return unknownName("text option", option, names);
  return isHubValue(path)
    ? undefined
    : `an option cannot hold the quote or line break in ${quoted(path)}`;
}

/** Starts the engine to check that the option can name the file, before time is spent on a fit. */
export async function checkWeightsOption(
  { engine, option, file }: WeightsOption,
  startOptions: StartOptions,
): Promise<void> {
  const { name, definition } = engine.player;
  if (isBuiltin(definition))
    throw new InputError(`${name} is built in, and has its own features; leave out --features`);
  const path = resolve(file);
  const declared = await declaredOptions(engine, startOptions);
  const fault = optionFault(definition, declared, option, path);
  if (fault !== undefined)
    throw new InputError(`${name} cannot be given the weights through --option: ${fault}`);
  const present = { ...defaultsOf(declared), ...definition.options }[option];
  if (resolve(definition.cwd, String(present ?? "")) === path)
    throw new InputError(`--out: ${name} itself would read ${file}; choose another name`);
}

export function saveWithWeights(
  { engine, option, file }: WeightsOption,
  path: string,
  signal?: AbortSignal,
): Promise<ResolvedEngine> {
  const { player, assets } = engine;
  // Use an absolute path. With a relative path, the engine could find old weights in its folder.
  const { definition } = withOptions(player, { [option]: resolve(file) });
  const parts = { definition, assets, training: trainingOf(engine) };
  return saveEngine(parts, path, `${player.name}, with fitted weights`, { signal });
}
