import { packageFile } from "../../system/package.js";
import { parseEngineSpec, withChange } from "../definitions/resolve.js";
import type { ExternalDefinition } from "../external/definition.js";
import { isBuiltin, type Definition } from "../player.js";

/**
 * Describes any engine as an external program. For a built-in engine, that program is
 * `damarena engine serve SPEC`, without any odds.
 */
export function asProgram(definition: Definition, spec: string): ExternalDefinition {
  if (!isBuiltin(definition)) return definition;
  const { engine, changes } = parseEngineSpec(spec);
  const served =
    definition.odds === undefined ? spec : `${engine}:${withChange(changes, "odds", "1")}`;
  return {
    protocol: "hub",
    command: process.execPath,
    args: [packageFile("dist/cli/main.js"), "engine", "serve", served],
    cwd: process.cwd(),
    files: [],
    settings: {},
    options: {},
    limit: null,
    variants: null,
    version: null,
    ponder: false,
    liveOptions: true,
    setupErrors: "stop",
    restart: false,
    dxp: null,
  };
}
