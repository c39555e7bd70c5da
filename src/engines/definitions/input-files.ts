import { dirname, resolve } from "node:path";
import { checkedOutput, type Output } from "../../system/output-file.js";
import { hashedFiles } from "../external/file-hashes.js";
import { isBuiltin } from "../player.js";
import type { ResolvedEngine } from "./resolve.js";

/** Rejects an output path that would overwrite the engine's definition or one of its files. */
export function refuseEngineFiles(
  output: Output,
  { file, player: { definition } }: ResolvedEngine,
): void {
  const named = isBuiltin(file) ? [file.kernel, ...(file.weights ?? [])] : [];
  const inputs = [
    file.path,
    ...named.map((name) => name && resolve(dirname(file.path), name)),
    ...(isBuiltin(definition) ? [] : hashedFiles(definition).map(({ path }) => path)),
  ];
  checkedOutput({ ...output, inputs });
}
