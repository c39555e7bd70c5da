// Chooses an engine and its limit for `analyse`, `bench` and `problems test`.

import { shippedEngineFile } from "../engines/definitions/engine-file.js";
import { DEFAULT_START_OPTIONS } from "../engines/external/external-engine.js";
import type { Limit, LimitSettings } from "../engines/limit.js";
import { isBuiltin } from "../engines/player.js";
import { checkLogFile, conversationLog } from "../game/conversation-log.js";
import type { Variant } from "../rules/variant.js";
import { InputError } from "../system/errors.js";
import { poolOf, type PoolCaller } from "./analyst-pool.js";
import { withAnalyst, type Analyst } from "./analyst.js";

export const DEFAULT_ENGINE = "neural";
/** The default engine is given by its path, because its name could select a user's engine. */
export const DEFAULT_ENGINE_FILE = shippedEngineFile(DEFAULT_ENGINE);

export interface SearcherRequest extends LimitSettings, PoolCaller {
  /** The engine, named as on the command line. */
  readonly engine: string;
  readonly variant: Variant;
  /** The file for the messages to and from an external engine. */
  readonly log?: string;
  /** The number of lines that the searches will ask for. */
  readonly lines?: number;
}

export interface Searcher {
  readonly name: string;
  readonly analyst: Analyst;
  readonly limit: Limit;
}

/**
 * Starts an engine, calls `use` and then stops the engine. The engine's own search limit is used if
 * it has one. Otherwise the limit comes from `request`, and if that has none, from `fallback`.
 */
export async function withSearcher<T>(
  request: SearcherRequest,
  fallback: Limit,
  use: (searcher: Searcher) => Promise<T>,
): Promise<T> {
  const { variant, log: file, lines = 1, signal } = request;
  const { engine, limit } = await poolOf(request.engine, request, fallback, request);
  const { name, definition } = engine.player;
  if (lines > 1 && !isBuiltin(definition)) {
    throw new InputError(
      `${name} is an external engine, which reports only one line; ask for one line, or use a built-in engine`,
    );
  }
  if (file !== undefined) checkLogFile(file);
  if (file !== undefined && isBuiltin(definition))
    request.onWarning?.("--log has no effect with a built-in engine");
  const log = file === undefined ? undefined : conversationLog(file, name);
  return withAnalyst(engine, { ...DEFAULT_START_OPTIONS, variant, log, signal }, (analyst) =>
    use({ name, analyst, limit }),
  );
}
