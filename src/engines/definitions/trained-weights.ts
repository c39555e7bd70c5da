// The file of weights that the option in an engine's `[training]` table names.

import { resolve } from "node:path";
import { isFile } from "../../system/paths.js";
import type { EngineFileHash, ExternalDefinition } from "../external/definition.js";
import { withNamedFiles } from "./named-files.js";

/** `undefined` if the option names no file, or one that is no part of the engine's identity. */
export function trainedWeights(definition: ExternalDefinition): EngineFileHash | undefined {
  const { trainedOption, options, cwd, named = [] } = definition;
  if (trainedOption === undefined) return undefined;
  const path = resolve(cwd, options[trainedOption] ?? "");
  const hash = named.find((file) => file.path === path)?.hash ?? undefined;
  return hash === undefined || !isFile(path) ? undefined : { path, hash };
}

/** The same engine, with that option naming another file. */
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

/** What `withNamedFiles` needs in order to look at a definition again. */
export function listedPaths({ named = [] }: ExternalDefinition): string[] {
  return named
    .filter(({ word, path, hash }) => word === path && hash !== null)
    .map(({ path }) => path);
}
