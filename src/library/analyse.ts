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
  /** As on the command line. `neural` by default. */
  readonly engine?: string;
  readonly nodes?: number;
  readonly depth?: number;
  /** In seconds. */
  readonly movetime?: number;
  /** For an engine that makes random choices. */
  readonly seed?: number;
  /** Ends the engine, and the promise rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called after each depth of a built-in engine. */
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

/** Starts an engine, has it search one position, and ends it. The caller's thread stays free. */
export async function analysePosition(options: AnalysisOptions = {}): Promise<AnalysisReport> {
  const { fen = null, onProgress, onWarning, ...request } = read(ANALYSIS, options);
  const onOwnLimit = (name: string): void => {
    for (const key of Object.keys(request).filter((given) => given in SEARCH_LIMITS))
      onWarning?.(`${key} has no effect on ${name}, which has a limit of its own`);
  };
  return analyse(parseSetUp(fen, request.variant), { ...request, onOwnLimit }, onProgress);
}
