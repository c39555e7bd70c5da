// The rules that `engine check` tests, each with the mistakes that engines make in it.

import { rulesOf, type Variant } from "../../rules/variant.js";
import type { Mistake } from "./mistakes.js";

/** Describes the random positions in which a mistake is likely to show. */
export interface Layout {
  /** Whether the piece that moves first is a king. */
  readonly king?: boolean;
  /** The greatest number of pieces that are put in its way for it to capture. */
  readonly jumps: number;
  /**
   * The number of moves before the engine's reply. With an odd number the opponent moves first,
   * and with 2 the reply shows the result of the engine's own move.
   */
  readonly plies?: number;
  /** Whether a second piece is also given something to capture. */
  readonly rival?: boolean;
  readonly nearFarRow?: boolean;
  readonly onFarRow?: boolean;
  /**
   * Whether the mistake shows by leaving the engine without any move. A crash looks the same, so
   * the rules before this one must already have given the engine the same kinds of pieces.
   */
  readonly leavesNoMove?: boolean;
  /** Whether the pieces other than the first may be kings. */
  readonly kings?: boolean;
}

export interface Rule {
  readonly name: string;
  readonly statement: string;
  /**
   * A mistake that `addsMoves` leaves the legal moves available, so an engine may never show it.
   * It is tried in more positions, in which the illegal moves are many or are better.
   */
  readonly cases: readonly (readonly [Mistake, Layout & { readonly addsMoves?: true }])[];
}

function rule(name: string, statement: string, ...cases: Rule["cases"]): Rule {
  return { name, statement, cases };
}

export const SIMPLE_MOVES = rule(
  "simple moves",
  "a man steps to the next square, or jumps an enemy piece, and never leaves the board",
);

export const OTHER_MOVES = rule("other moves", "every move must be legal");

// The next three have no positions of their own. They name failures that no known mistake explains.

export const NO_MOVE = rule(
  "no move",
  "an engine must answer with a move in every position that has one",
);

export const ILLEGAL_MOVE = rule(
  "illegal move",
  "an engine must play one of the legal moves; no known mistake explains this one",
);

export const IGNORED_MOVES = rule(
  "moves after the position",
  "an engine must play the moves that it receives on its board before it searches",
);

export const KING_RUNS = rule(
  "three moves with one king",
  "a side that has men may make only three non-capturing moves in a row with one king",
);

export const KING_SLIDE = rule(
  "king's slide",
  "a king slides over any number of empty squares",
  [{ maxSlide: 1 }, { king: true, jumps: 0, plies: 1 }],
  [{ maxSlide: 4 }, { king: true, jumps: 0, plies: 1 }],
  [{ maxSlide: 8 }, { king: true, jumps: 0, plies: 1 }],
);

const COMMON_RULES: readonly Rule[] = [
  rule("forward step", "a man moves backwards only when it captures", [
    { menStepBackwards: true },
    { jumps: 0, addsMoves: true },
  ]),
  rule("compulsory capture", "a side that can capture must capture", [
    { captureIsOptional: true },
    { jumps: 1, addsMoves: true },
  ]),
  rule("backward capture", "men capture backwards too, and must", [
    { menCaptureOnlyForwards: true },
    { jumps: 1 },
  ]),
  rule("man captures king", "a man captures a king as it captures a man", [
    { menSpareKings: true },
    { jumps: 1, kings: true },
  ]),
  rule(
    "multiple capture",
    "a capture goes on for as long as the piece can jump",
    [{ maxJumps: 1 }, { jumps: 3 }],
    [{ maxJumps: 4 }, { jumps: 9 }],
  ),
  rule("longest capture", "only the captures that take most pieces are legal", [
    { anyCaptureWillDo: true },
    { jumps: 3, rival: true, addsMoves: true },
  ]),
  rule("removing captured pieces", "every captured piece leaves the board after the move", [
    { removesOnePiece: true },
    { jumps: 3, plies: 1 },
  ]),
  // This comes before the slides, so that a crash on any king is not taken for a rejected slide.
  rule(
    "king's capture from a distance",
    "a king captures a piece at any distance along a free line",
    [{ maxApproach: 1 }, { king: true, jumps: 1 }],
    [{ maxApproach: 4 }, { king: true, jumps: 1 }],
  ),
  rule("king's backward capture", "a king captures backwards too, and must", [
    { kingsCaptureOnlyForwards: true },
    { king: true, jumps: 1 },
  ]),
  KING_SLIDE,
  rule("king's backward slide", "a king slides backwards as well as forwards", [
    { kingsSlideOnlyForwards: true },
    { king: true, jumps: 0, onFarRow: true, leavesNoMove: true },
  ]),
  rule(
    "king's landing",
    "a king may land on any free square behind the piece that it captures",
    [{ maxLanding: 1 }, { king: true, jumps: 2 }],
    [{ maxLanding: 4 }, { king: true, jumps: 2 }],
    [{ maxLanding: 4 }, { king: true, jumps: 2, plies: 1 }],
  ),
  rule(
    "blocked king",
    "a king cannot jump its own pieces, or two pieces that stand together",
    [{ kingsPassOwnPieces: true }, { king: true, jumps: 1 }],
    [{ kingsJumpPairs: true }, { king: true, jumps: 1 }],
  ),
  rule("king stays a king", "a king is still a king after it has moved", [
    { kingsLoseCrown: true },
    { king: true, jumps: 1, plies: 2 },
  ]),
  rule("crowning", "a man that steps onto the far row becomes a king", [
    { noCrownAfter: "step" },
    { jumps: 0, plies: 2, nearFarRow: true },
  ]),
  rule("crowning after a capture", "a man whose capture ends on the far row becomes a king", [
    { noCrownAfter: "capture" },
    { jumps: 2, plies: 2, nearFarRow: true },
  ]),
  rule(
    "no crown in passing",
    "a man that only passes over the far row goes on capturing, and stays a man",
    [{ onFarRow: "stops" }, { jumps: 3, nearFarRow: true }],
    [{ onFarRow: "crowns" }, { jumps: 3, plies: 2, nearFarRow: true }],
    [{ onFarRow: "flies" }, { jumps: 2, nearFarRow: true }],
  ),
  rule(
    "capture in a ring",
    "a capture may cross or end on the square where it began",
    [{ originStaysOccupied: true }, { jumps: 5 }],
    [{ originStaysOccupied: true }, { king: true, jumps: 5 }],
  ),
  rule("piece after a ring", "a piece whose capture ends where it began stays on the board", [
    { ringErasesPiece: true },
    { jumps: 5, plies: 2, leavesNoMove: true },
  ]),
  rule("Turkish stroke", "captured pieces stay on the board until the move is over", [
    { removesAtOnce: true },
    { king: true, jumps: 4 },
  ]),
  rule("captures with the same ends", "match a move by its ends and its captured squares", [
    { confusesSameEnds: true },
    { king: true, jumps: 5, plies: 1 },
  ]),
  rule("captured king", "a man that reaches the square of a captured king stays a man", [
    { crownStaysOnSquare: true },
    { jumps: 1, plies: 3, kings: true },
  ]),
];

const RIVALS = { jumps: 3, rival: true, kings: true } as const;

const KING_HAS_NO_PRIORITY = rule(
  "no priority for a king",
  "a longer capture by a man goes before a shorter one by a king",
  [{ capturingKingWorth: 1000 }, { ...RIVALS, king: true }],
);

const COUNTING_RULES = [
  rule("king counts as one piece", "a captured king counts as one piece, like a man", [
    { kingWorth: 250 },
    RIVALS,
  ]),
  KING_HAS_NO_PRIORITY,
];

const OWN_RULES: Partial<Record<Variant, readonly Rule[]>> = {
  "king-priority": [
    ...COUNTING_RULES,
    rule("most kings", "of the longest captures, only those that take most kings are legal", [
      { kingWorth: 100 },
      { ...RIVALS, addsMoves: true },
    ]),
  ],
  killer: [
    ...COUNTING_RULES,
    rule("stop behind a king", "a king whose last victim is a king stops directly behind it", [
      { noStopBehindKing: true },
      { king: true, jumps: 1, kings: true, addsMoves: true },
    ]),
  ],
  frisian: [
    rule(
      "straight capture",
      "pieces also capture along rows and columns",
      [{ noStraightCaptures: true }, { jumps: 1 }],
      [{ noStraightCaptures: true }, { king: true, jumps: 1 }],
    ),
    rule(
      "most valuable capture",
      "a captured king is worth more than one man, and slightly less than two",
      [{ kingWorth: 100 }, { ...RIVALS, addsMoves: true }],
      [{ kingWorth: 250 }, RIVALS],
    ),
    rule(
      "king captures first",
      "if a king and a man have equally valuable captures, the king must capture",
      [{ capturingKingWorth: 0 }, { ...RIVALS, king: true, addsMoves: true }],
    ),
    KING_RUNS,
  ],
};

/** The order matters: the positions for a rule depend only on that rule and those before it. */
export function rulesToCheck(variant: Variant): Rule[] {
  const own = OWN_RULES[rulesOf(variant)] ?? COUNTING_RULES;
  return [SIMPLE_MOVES, ...COMMON_RULES, ...own, OTHER_MOVES];
}
