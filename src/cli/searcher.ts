import type { SearcherRequest } from "../analysis/searcher.js";
import { SEARCH_LIMITS } from "../engines/limit.js";
import { asTyped, type Call } from "./command.js";
import { readFlags, VARIANT_FLAG } from "./flags.js";
import { warn } from "./status-area.js";

/** Builds a request for `engine`, with the variant and the search limit from the flags. */
export function searcherOf(engine: string, call: Call): SearcherRequest {
  const settings = readFlags({ ...VARIANT_FLAG, ...SEARCH_LIMITS }, call);
  return { ...settings, engine, nameOf: asTyped, onWarning: warn };
}
