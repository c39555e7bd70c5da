import { withAnalyst, type Analyst } from "../analysis/analyst.js";
import { resolveEngine } from "../engines/definitions/resolve.js";
import { DEFAULT_START_OPTIONS } from "../engines/external/external-engine.js";
import { LIMIT_SETTINGS, limitFrom, type Limit } from "../engines/limit.js";
import type { Call } from "./command.js";
import { readFlags } from "./flags.js";
import { warnOfIdle } from "./idle-flags.js";
import { VARIANT } from "./position.js";

export const DEFAULT_ENGINE = "pattern";

/** An engine to search with here and now. Its own limit comes first, then the flags', then `usual`. */
export function withSearcher<T>(
  spec: string,
  call: Call,
  usual: Limit,
  use: (searcher: { name: string; analyst: Analyst; limit: Limit }) => Promise<T>,
): Promise<T> {
  const { variant, ...flags } = readFlags({ variant: VARIANT, ...LIMIT_SETTINGS }, call);
  const engine = resolveEngine(spec);
  const { name, definition } = engine.player;
  if (definition.limit !== null)
    warnOfIdle(call, Object.keys(LIMIT_SETTINGS), `on ${name}, which has a limit of its own`);
  const limit = definition.limit ?? limitFrom(flags) ?? usual;
  return withAnalyst(engine, { ...DEFAULT_START_OPTIONS, variant }, (analyst) =>
    use({ name, analyst, limit }),
  );
}
