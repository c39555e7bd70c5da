import type { BuiltinEngine } from "../engines/builtin.js";
import type { MoveLimit } from "../engines/engine.js";
import { LIMIT_SETTINGS, limitFrom } from "../engines/limit.js";
import { resolveEngine } from "../engines/resolve.js";
import { kernelsOf, startBuiltin } from "../engines/start.js";
import { Clock } from "../game/clock.js";
import type { Call } from "./command.js";
import { readFlags } from "./flags.js";

export const DEFAULT_ENGINE = "classic";

/** An engine to search with here and now. Its own limit comes first, then the flags', then `usual`. */
export function searcher(
  spec: string,
  call: Call,
  usual: MoveLimit,
): { name: string; engine: BuiltinEngine; limit: MoveLimit } {
  const flagged = limitFrom(readFlags(LIMIT_SETTINGS, call));
  const { player, assets } = resolveEngine(spec);
  const limit = player.definition.limit ?? flagged;
  return {
    name: player.name,
    engine: startBuiltin(player, kernelsOf([player], assets)),
    limit: limit === undefined ? usual : new Clock(limit).moveLimit,
  };
}
