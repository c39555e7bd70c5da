import type { FaultReason } from "../engines/fault.js";
import type { Colour } from "../rules/colour.js";
import type { RuleReason } from "../rules/game.js";

export type Reason =
  | RuleReason
  | FaultReason
  | "resignation"
  | "level-score"
  | "tablebase"
  | "unfounded-claim"
  | "time-forfeit"
  | "illegal-move";

/** How a game between engines ended. A draw has no winner. */
export interface Ending {
  readonly winner: Colour | null;
  readonly reason: Reason;
  readonly detail?: string;
}

export const TERMINATIONS = [
  "normal",
  "adjudication",
  "time forfeit",
  "rules infraction",
  "abandoned",
] as const;

export type Termination = (typeof TERMINATIONS)[number];

export const REASONS: Record<
  Reason,
  { readonly termination: Termination; readonly words: string }
> = {
  "no-moves": { termination: "normal", words: "no move left" },
  breakthrough: { termination: "normal", words: "the first king" },
  repetition: { termination: "normal", words: "repetition" },
  "25-move-rule": { termination: "normal", words: "the 25-move rule" },
  "16-move-rule": { termination: "normal", words: "the 16-move rule" },
  "5-move-rule": { termination: "normal", words: "the 5-move rule" },
  "7-move-rule": { termination: "normal", words: "the 7-move rule" },
  "2-move-rule": { termination: "normal", words: "the 2-move rule" },
  resignation: { termination: "adjudication", words: "adjudicated resignation" },
  "level-score": { termination: "adjudication", words: "adjudicated level score" },
  tablebase: { termination: "adjudication", words: "the endgame tables" },
  "move-limit": { termination: "adjudication", words: "the move limit" },
  "claimed-draw": { termination: "adjudication", words: "a claimed draw" },
  "unfounded-claim": { termination: "abandoned", words: "an unfounded claim of a draw" },
  "time-forfeit": { termination: "time forfeit", words: "time forfeit" },
  "illegal-move": { termination: "rules infraction", words: "illegal move" },
  "unreadable-move": { termination: "rules infraction", words: "unreadable move" },
  crash: { termination: "abandoned", words: "crash" },
  hang: { termination: "abandoned", words: "hang" },
  "gave-up": { termination: "abandoned", words: "refusal to play on" },
  resigned: { termination: "normal", words: "resignation" },
};

export function isReason(text: string): text is Reason {
  return Object.hasOwn(REASONS, text);
}

/** @internal */
export const REASON_NAMES = Object.keys(REASONS).filter(isReason);

export function isForfeit(reason: Reason): boolean {
  return endedInForfeit(REASONS[reason]);
}

/** Like `isForfeit`, but uses the Termination tag, because an imported game has no `Reason`. */
export function endedInForfeit({ termination }: { termination: string | null }): boolean {
  return termination !== null && termination !== "normal" && termination !== "adjudication";
}
