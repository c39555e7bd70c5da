import type { SearcherRequest } from "../analysis/searcher.js";
import { LIMIT_SETTINGS } from "../engines/limit.js";
import type { Call } from "./command.js";
import { readFlags, VARIANT_FLAG, warnOfUnused } from "./flags.js";

/** Builds a request for `engine`, with the variant and the search limit from the flags. */
export function searcherOf(engine: string, call: Call): SearcherRequest {
  return {
    engine,
    ...readFlags({ ...VARIANT_FLAG, ...LIMIT_SETTINGS }, call),
    onOwnLimit: (name) =>
      warnOfUnused(call, Object.keys(LIMIT_SETTINGS), `on ${name}, which has a limit of its own`),
  };
}
