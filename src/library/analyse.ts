import { analyse, ANALYSIS_SETTINGS, type AnalysisReport } from "../analysis/analyse.js";
import { SEARCH_LIMITS } from "../engines/limit.js";
import { oneOf, read, table, text } from "../input/values.js";
import { parseSetUp } from "../notation/fen.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import { callback, SIGNAL } from "./options.js";

/** The flags of `damarena analyse`. Without a limit, the search takes one second. */
export interface AnalysisOptions {
  /** The starting position by default. */
  readonly fen?: string;
  readonly variant?: Variant;
  /** The engine, written as on the command line. The default is `neural`. */
  readonly engine?: string;
  readonly nodes?: number;
  readonly depth?: number;
  /** In seconds. */
  readonly movetime?: number;
  /** The random seed, for an engine that makes random choices. */
  readonly seed?: number;
  /** Aborting this signal stops the engine, and rejects the promise with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called each time a built-in engine completes a search depth. */
  readonly onProgress?: (report: AnalysisReport) => void;
  readonly onWarning?: (message: string) => void;
}

const ANALYSIS = table({
  fen: text.optional(),
  variant: oneOf("variant", VARIANTS).default("international"),
  ...ANALYSIS_SETTINGS,
  ...SEARCH_LIMITS,
  signal: SIGNAL,
  onProgress: callback<AnalysisReport>(),
  onWarning: callback<string>(),
});

/** Starts an engine, searches one position, and closes the engine. It does not block the caller. */
export async function analysePosition(options: AnalysisOptions = {}): Promise<AnalysisReport> {
  const { fen = null, onProgress, ...request } = read(ANALYSIS, options);
  const position = parseSetUp(fen, request.variant);
  return analyse(position, { ...request, nameOf: (key) => key }, onProgress);
}
