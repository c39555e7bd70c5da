// One search of one position, as the `analyse` command and the library report it.

import type { Analysis } from "../engines/builtin/builtin-engine.js";
import { setting } from "../input/setting.js";
import { text, wholeNumber } from "../input/values.js";
import { makeLineText } from "../notation/move-text.js";
import { MAX_SEED } from "../openings/seeds.js";
import { Game } from "../rules/game.js";
import type { Position } from "../rules/position.js";
import {
  DEFAULT_ENGINE,
  DEFAULT_ENGINE_FILE,
  withSearcher,
  type SearcherRequest,
} from "./searcher.js";

export interface AnalysisReport {
  /** The best move in PDN notation, or `null` if the side to move has no legal move. */
  readonly move: string | null;
  /**
   * The score for the side to move, in hundredths of a man. Like `depth` and `nodes`, it is `null`
   * if the engine does not report it.
   */
  readonly score: number | null;
  readonly depth: number | null;
  /** The principal variation, which begins with `move`. */
  readonly pv: readonly string[];
  readonly nodes: number | null;
  readonly seconds: number;
}

/** @internal */
export const ANALYSIS_SETTINGS = {
  engine: setting(text, {
    value: "ENGINE",
    about: "the engine that searches",
    default: DEFAULT_ENGINE_FILE,
    defaultText: DEFAULT_ENGINE,
  }),
  seed: setting(wholeNumber(0, MAX_SEED), {
    value: "N",
    about: "the seed for an engine that makes random choices",
    default: 0,
  }),
};

const DEFAULT_LIMIT = { moveMs: 1000 };

function reportOf(
  position: Position,
  analysis: Analysis & { scored?: boolean },
  ms: number,
): AnalysisReport {
  const { score, depth, nodes, line, scored = true } = analysis;
  const pv = makeLineText(position, line);
  const [move = null] = pv;
  return {
    move,
    score: scored ? score : null,
    depth: depth || null,
    pv,
    nodes: nodes || null,
    seconds: ms / 1000,
  };
}

/** @internal */
export function analyse(
  position: Position,
  request: SearcherRequest & { readonly seed: number },
  onProgress?: (report: AnalysisReport) => void,
): Promise<AnalysisReport> {
  return withSearcher(request, DEFAULT_LIMIT, async ({ analyst, limit }) => {
    const start = performance.now();
    const analysis = await analyst(new Game(position), limit, {
      seed: request.seed,
      onDepth: (step) => onProgress?.(reportOf(position, step, performance.now() - start)),
    });
    return reportOf(position, analysis, analysis.ms);
  });
}
