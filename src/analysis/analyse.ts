// One search of one position, as the `analyse` command and the library report it.

import type { Analysis } from "../engines/builtin/builtin-engine.js";
import { LIMITS } from "../input/limits.js";
import { setting } from "../input/setting.js";
import { text, wholeNumber } from "../input/values.js";
import { makeLineText } from "../notation/move-text.js";
import { MAX_SEED } from "../openings/seeds.js";
import type { Game, RuleReason } from "../rules/game.js";
import type { Position } from "../rules/position.js";
import {
  DEFAULT_ENGINE,
  DEFAULT_ENGINE_FILE,
  withSearcher,
  type SearcherRequest,
} from "./searcher.js";

export interface AnalysisLine {
  readonly move: string;
  readonly score: number | null;
  /** The principal variation, which begins with `move`. */
  readonly pv: readonly string[];
}

export interface AnalysisReport {
  /** The best move in PDN notation, or `null` if the game is over. */
  readonly move: string | null;
  /**
   * The score for the side to move, in hundredths of a man. Like `depth` and `nodes`, it is `null`
   * if the engine does not report it.
   */
  readonly score: number | null;
  readonly depth: number | null;
  /** The principal variation, which begins with `move`. */
  readonly pv: readonly string[];
  /** The best lines, each with another first move. The first has `move`, `score` and `pv` above. */
  readonly lines: readonly AnalysisLine[];
  /** The rule by which the game is already drawn, if any. The score is then 0. */
  readonly drawnBy: RuleReason | null;
  readonly nodes: number | null;
  readonly seconds: number;
}

/** @internal */
export const PLY = setting(wholeNumber(0, 1e9), {
  value: "N",
  about: "the position after N plies of the stored game; its last position by default",
});

/** @internal */
export const ANALYSIS_SETTINGS = {
  engine: setting(text, {
    value: "ENGINE",
    about: "the engine that searches",
    default: DEFAULT_ENGINE_FILE,
    defaultText: DEFAULT_ENGINE,
  }),
  lines: setting(wholeNumber(1, LIMITS.analysisLines), {
    value: "N",
    about: "how many of the best moves a built-in engine finds, each with its line",
    default: 1,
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
  const { score, depth, nodes, line, lines, scored = true } = analysis;
  const pv = makeLineText(position, line);
  const [move = null] = pv;
  return {
    move,
    score: scored ? score : null,
    depth: depth || null,
    pv,
    lines: lines.map((each) => {
      const moves = makeLineText(position, each.line);
      return { move: moves[0] ?? "", score: scored ? each.score : null, pv: moves };
    }),
    drawnBy: null,
    nodes: nodes || null,
    seconds: ms / 1000,
  };
}

/** @internal */
export function analyse(
  game: Game,
  request: Omit<SearcherRequest, "variant"> & { readonly seed: number; readonly lines: number },
  onProgress?: (report: AnalysisReport) => void,
): Promise<AnalysisReport> {
  const { position } = game;
  const { seed, lines } = request;
  const { variant } = position;
  return withSearcher({ ...request, variant }, DEFAULT_LIMIT, async ({ analyst, limit }) => {
    const outcome = game.outcome();
    if (outcome?.winner === null) {
      const drawn = { score: 0, depth: 0, nodes: 0, line: [], lines: [] };
      return { ...reportOf(position, drawn, 0), drawnBy: outcome.reason };
    }
    const start = performance.now();
    const analysis = await analyst(game, limit, {
      seed,
      lines,
      onDepth: (step) => onProgress?.(reportOf(position, step, performance.now() - start)),
    });
    return reportOf(position, analysis, analysis.ms);
  });
}
