// A variant is a set of changes to the international rules. A kernel instance plays one variant at
// a time. The calling JavaScript code chooses the variant whenever it sets a position.

// These numbers must not change, because users' databases hold old builds of this module, and the
// TypeScript code selects a variant in all of them by the same number.
const INTERNATIONAL = 0;
const KING_PRIORITY = 1;
const KILLER = 2;
const BREAKTHROUGH = 3;
const LOSING = 4;
const FRISIAN = 5;

/** The set of rules that declare an endgame with few pieces drawn after a fixed number of moves. */
export const enum EndingLimits {
  None,
  International,
  Frisian,
}

@unmanaged
class Rules {
  /** The value of each captured piece. Only the captures with the highest total are legal. */
  pieceWorth: i32;
  /** The extra value of a captured king. */
  kingWorth: i32;
  /** The extra value of a capture that is made by a king. */
  capturingKingWorth: i32;
  /** Pieces also capture along rows and columns. */
  straightCaptures: bool;
  /** Captures are diagonal, and only the number of captured pieces decides their priority. */
  plainCaptures: bool;
  /** If a king's capture ends by taking a king, the capturing king must land directly behind it. */
  stopsBehindKing: bool;
  /** A side that has men may not move the same king more than three times in a row. */
  limitsKingRuns: bool;
  crowningWins: bool;
  /** Whether the endgame tablebases are valid for these rules. */
  hasTables: bool;
  /** A player without a move wins. */
  inverted: bool;
  /** The third occurrence of a position draws. The search avoids repetitions in any variant. */
  repetitionDraws: bool;
  /** The game is drawn after this many plies in which only kings move and nothing is captured. */
  kingPliesLimit: i32;
  endingLimits: EndingLimits;
}

export const rules = changetype<Rules>(memory.data(offsetof<Rules>(), 8));

export function selectVariant(variant: i32): void {
  memory.fill(changetype<usize>(rules), 0, offsetof<Rules>());
  rules.hasTables = variant === INTERNATIONAL;
  rules.pieceWorth = 128;
  rules.repetitionDraws = true;
  rules.kingPliesLimit = 50;
  rules.endingLimits = EndingLimits.International;

  switch (variant) {
    case KING_PRIORITY:
      rules.kingWorth = 1;
      break;
    case KILLER:
      rules.stopsBehindKing = true;
      // Two kings can beat one king in this variant, which the 5-move rule would prevent.
      rules.endingLimits = EndingLimits.None;
      break;
    case BREAKTHROUGH:
      rules.crowningWins = true;
      break;
    case LOSING:
      rules.inverted = true;
      rules.kingPliesLimit = i32.MAX_VALUE;
      rules.endingLimits = EndingLimits.None;
      break;
    case FRISIAN:
      // A king is worth slightly less than two men.
      rules.kingWorth = 124;
      rules.capturingKingWorth = 1;
      rules.straightCaptures = true;
      rules.limitsKingRuns = true;
      rules.repetitionDraws = false;
      rules.kingPliesLimit = i32.MAX_VALUE;
      rules.endingLimits = EndingLimits.Frisian;
      break;
  }
  rules.plainCaptures = !rules.straightCaptures && rules.kingWorth === 0;
}
