import { findEngineFile, readEngineFile } from "../../src/engines/definitions/engine-file.js";
import { parseEngineSpec, playerFrom } from "../../src/engines/definitions/resolve.js";

/** `resolveEngine` without the wait, for an engine that is not built from git. */
export function localEngine(spec) {
  const { engine, changes } = parseEngineSpec(spec);
  return playerFrom(readEngineFile(findEngineFile(engine)), changes);
}
