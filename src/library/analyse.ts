import * as z from "zod";
import { analyse, ANALYSIS_SETTINGS, PLY, type AnalysisReport } from "../analysis/analyse.js";
import { analysedGame } from "../analysis/analysed-game.js";
import { SEARCH_LIMITS } from "../engines/limit.js";
import { anyText, listOf, oneOf, read, table, text } from "../input/values.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import type { DatabaseOptions } from "./database.js";
import { callback, DATABASE, SIGNAL } from "./options.js";

/** The flags of `damarena analyse`. Without a limit, the search takes one second. */
export interface AnalysisOptions extends DatabaseOptions {
  /** The id of a stored game, such as `1/0/17`, in place of `fen`. */
  readonly game?: string;
  /** How many plies of the stored game are played. All by default. */
  readonly ply?: number;
  /** The starting position by default. */
  readonly fen?: string;
  readonly variant?: Variant;
  /** Moves in PDN to play first. They count for the draw rules. */
  readonly moves?: string | readonly string[];
  /** How many of the best moves a built-in engine finds, from 1 (the default) to 64. */
  readonly lines?: number;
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

const MOVES = z
  .preprocess((moves) => (typeof moves === "string" ? [moves] : moves), listOf(anyText))
  .transform((moves) => moves.join(" "));

const ANALYSIS = table({
  db: DATABASE,
  game: text.optional(),
  ply: PLY,
  fen: text.optional(),
  moves: MOVES.optional(),
  variant: oneOf("variant", VARIANTS).optional(),
  ...ANALYSIS_SETTINGS,
  ...SEARCH_LIMITS,
  signal: SIGNAL,
  onProgress: callback<AnalysisReport>(),
  onWarning: callback<string>(),
});

/** Starts an engine, searches one position, and closes the engine. It does not block the caller. */
export async function analysePosition(options: AnalysisOptions = {}): Promise<AnalysisReport> {
  const { onProgress, ...request } = read(ANALYSIS, options);
  const game = await analysedGame(request, (key) => key);
  return analyse(game, { ...request, nameOf: (key) => key }, onProgress);
}
