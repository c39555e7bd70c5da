// Chooses an engine and its limit for `analyse`, `bench` and `problems test`.

import { shippedEngineFile } from "../engines/definitions/engine-file.js";
import { resolveEngine } from "../engines/definitions/resolve.js";
import { DEFAULT_START_OPTIONS } from "../engines/external/external-engine.js";
import { limitFrom, type Limit, type LimitSettings } from "../engines/limit.js";
import type { Variant } from "../rules/variant.js";
import { withAnalyst, type Analyst } from "./analyst.js";

export const DEFAULT_ENGINE = "neural";
/** A path is used because a user's engine with the same name would hide the default engine. */
export const DEFAULT_ENGINE_FILE = shippedEngineFile(DEFAULT_ENGINE);

export interface SearcherRequest extends LimitSettings {
  /** The engine, named as on the command line. */
  readonly engine: string;
  readonly variant: Variant;
  readonly signal?: AbortSignal;
  /** Called with the engine's name if it has a limit of its own, which overrides the one asked for. */
  readonly onOwnLimit: (name: string) => void;
}

export interface Searcher {
  readonly name: string;
  readonly analyst: Analyst;
  readonly limit: Limit;
}

/**
 * Starts an engine, calls `use` and then stops the engine. The search limit is the first that is
 * set: the engine's own limit, the limit in the request, or `fallback`.
 */
export async function withSearcher<T>(
  request: SearcherRequest,
  fallback: Limit,
  use: (searcher: Searcher) => Promise<T>,
): Promise<T> {
  const { variant, signal } = request;
  const engine = await resolveEngine(request.engine, { signal });
  const { name, definition } = engine.player;
  if (definition.limit !== null) request.onOwnLimit(name);
  const limit = definition.limit ?? limitFrom(request) ?? fallback;
  return withAnalyst(engine, { ...DEFAULT_START_OPTIONS, variant, signal }, (analyst) =>
    use({ name, analyst, limit }),
  );
}
