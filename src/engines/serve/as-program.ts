import { packageFile } from "../../system/package.js";
import { parseEngineSpec, withChange, type ResolvedEngine } from "../definitions/resolve.js";
import type { ExternalDefinition } from "../external/definition.js";
import { NO_OWN_BOOK } from "../own-book/find-own-book.js";
import { isBuiltin } from "../player.js";
import { isServedWithBook } from "./with-book.js";

/**
 * Describes any engine as an external program. For a built-in engine, that program is
 * `damarena engine serve SPEC`, without any odds or book.
 */
export function asProgram(
  { file, player: { definition } }: ResolvedEngine,
  spec: string,
): ExternalDefinition {
  if (!isBuiltin(definition)) return definition;
  const { engine, changes: given } = parseEngineSpec(spec);
  let changes = definition.odds === undefined ? given : withChange(given, "odds", "1");
  if (definition.ownBook !== undefined || isServedWithBook(file))
    changes = withChange(changes, "ownBook", NO_OWN_BOOK);
  const served = changes === given ? spec : `${engine}:${changes}`;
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
