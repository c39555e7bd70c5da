// The options of pruning, reductions, extensions and threads. Their public names must not change.

import { integer, toggle } from "../option";

export const THREATS = toggle("threats", true, "quiescence search answers a threat to capture");
export const EXTEND_FORCED = toggle(
  "extendForced",
  true,
  "one-reply extension: a forced move costs no depth",
);

export const EXTEND_CAPTURES = toggle(
  "extendCaptures",
  false,
  "the first of several captures costs no depth",
);

export const LMR_DEPTH = integer(
  "reduceDepth",
  3,
  2,
  101,
  "late move reductions (LMR): minimum depth",
);
export const LMR_AFTER = integer(
  "reduceAfter",
  2,
  1,
  100,
  "LMR: moves tried before any is reduced",
);
export const LMR_TWICE_AFTER = integer(
  "reduceTwiceAfter",
  5,
  1,
  100,
  "LMR: moves tried before any is reduced by two plies",
);

export const LMR_GROWTH = integer(
  "reduceGrowth",
  0,
  0,
  100,
  "LMR: this % of log2(depth) times log2(moves tried), in plies",
);

export const LMR_BEHIND = integer(
  "reduceBehind",
  0,
  0,
  400,
  "LMR: up to this % of a ply more, if the static evaluation is below alpha",
);

export const LMR_WORSE = integer(
  "reduceWorse",
  0,
  0,
  400,
  "LMR: this % of a ply more for each 10, up to 40, by which a move's static evaluation is below alpha",
);
export const LMR_SHARP = integer(
  "reduceSharp",
  0,
  0,
  400,
  "LMR: this % of a ply less for a move that offers or threatens a capture",
);
export const LMR_LESS = integer("reduceLess", 0, 0, 400, "LMR: this % of a ply less for any move");
export const LMR_ROOT = integer(
  "reduceRoot",
  0,
  0,
  200,
  "LMR: reduces root moves by this % of the growth, in a search for one line; 0: none",
);

export const IIR_DEPTH = integer(
  "unhashedDepth",
  101,
  2,
  101,
  "internal iterative reduction (IIR): minimum depth",
);

export const PROBCUT_DEPTH = integer("pruneDepth", 3, 2, 101, "ProbCut: minimum depth");
export const PROBCUT_MARGIN = integer(
  "pruneMargin",
  10,
  0,
  500,
  "ProbCut: margin over beta, for each ply of depth",
);
export const PROBCUT_SHARE = integer(
  "pruneShare",
  40,
  10,
  90,
  "ProbCut: its depth, as a percentage of the full one",
);

export const PROBCUT_LEAD = integer(
  "pruneLead",
  0,
  0,
  500,
  "ProbCut: skipped unless the static evaluation is this far over beta; 0: never skipped",
);

export const PROBCUT_LOW_MARGIN = integer(
  "pruneLowMargin",
  0,
  0,
  500,
  "ProbCut of nodes that fail low: margin under alpha, for each ply of depth; 0: none",
);

export const REVERSE_FUTILITY_DEPTH = integer(
  "staticDepth",
  2,
  0,
  10,
  "reverse futility pruning: maximum depth",
);
export const REVERSE_FUTILITY_MARGIN = integer(
  "staticMargin",
  20,
  0,
  500,
  "reverse futility pruning: margin over beta, for each ply of depth",
);

export const FUTILITY_DEPTH = integer("futileDepth", 2, 0, 10, "futility pruning: maximum depth");
export const FUTILITY_MARGIN = integer(
  "futileMargin",
  20,
  0,
  500,
  "futility pruning: margin under alpha, for each ply of depth",
);

export const FIRST_FUTILITY_MARGIN = integer(
  "futileFirstMargin",
  0,
  0,
  500,
  "futility pruning of the first move too: margin under alpha, for each ply of depth; 0: none",
);
export const MOVE_FUTILITY_MARGIN = integer(
  "futileMoveMargin",
  0,
  0,
  500,
  "futility pruning by the evaluation after a move: margin under alpha, for each ply of depth; 0: none",
);

export const RAZOR_MARGIN = integer(
  "razorMargin",
  0,
  0,
  1000,
  "razoring: a node this far under alpha at depth 1 is not searched; 0: none",
);
export const RAZOR_GROWTH = integer(
  "razorGrowth",
  70,
  1,
  1000,
  "razoring: wider margin for each further ply of depth",
);

export const LATE_MOVES = integer(
  "lateMoves",
  0,
  0,
  100,
  "late move pruning: moves tried at depth 1 before the others count as futile; 0: none",
);

export const MARGIN_ENDING = integer(
  "marginEnding",
  0,
  0,
  300,
  "the margins of ProbCut, staticMargin and futileMargin: % wider for each 20 pieces that have been captured",
);
export const MARGIN_LEAD = integer(
  "marginLead",
  0,
  0,
  300,
  "the margins of ProbCut, staticMargin and futileMargin: % wider for each man that either side leads by, up to two",
);

export const THREADS = integer(
  "threads",
  1,
  1,
  256,
  "search threads, by lazy SMP; with more than one, a search does not repeat exactly",
);
