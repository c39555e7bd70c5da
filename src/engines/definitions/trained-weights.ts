import { resolve } from "node:path";
import { isFile } from "../../system/paths.js";
import type { EngineFileHash, ExternalDefinition } from "../external/definition.js";
import { isBuiltin, type Player } from "../player.js";
import { withNamedFiles } from "./named-files.js";

function namedWeights(definition: ExternalDefinition): EngineFileHash | undefined {
  const { trainedOption, options, cwd, named = [] } = definition;
  if (trainedOption === undefined) return undefined;
  const path = resolve(cwd, options[trainedOption] ?? "");
  const hash = named.find((file) => file.path === path)?.hash ?? undefined;
  return hash === undefined ? undefined : { path, hash };
}

/** Returns the weights files that external engines were given, even if the files are gone. */
export function recordedWeights(players: readonly Player[]): EngineFileHash[] {
  return players.flatMap(({ definition }) =>
    isBuiltin(definition) ? [] : (namedWeights(definition) ?? []),
  );
}

/**
 * Returns the weights file that the engine's training option names, with its hash. Returns
 * `undefined` if there is no such file, or if it is not part of the engine's identity.
 */
export function trainedWeights(definition: ExternalDefinition): EngineFileHash | undefined {
  const file = namedWeights(definition);
  return file !== undefined && isFile(file.path) ? file : undefined;
}

/** Returns the same definition, with `option` pointing to another weights file. */
export function withTrainedWeights(
  definition: ExternalDefinition,
  option: string,
  file: string,
): ExternalDefinition {
  const old = trainedWeights(definition)?.path;
  return withNamedFiles(
    { ...definition, options: { ...definition.options, [option]: resolve(file) } },
    listedPaths(definition).filter((path) => path !== old),
  );
}

/** Returns the hashed files and folders that a definition names by their absolute paths. */
export function listedPaths({ named = [] }: ExternalDefinition): string[] {
  return named
    .filter(({ word, path, hash }) => word === path && hash !== null)
    .map(({ path }) => path);
}
