import { FEEDBACK, type Judgement } from "../analysis/problems/attempt.js";
import { makeLineText } from "../notation/move-text.js";
import type { Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";

export interface ProblemReply {
  /** The move and the reply to it, or an empty list if the move is wrong. */
  readonly line: readonly string[];
  readonly feedback?: string;
  readonly solved?: boolean;
}

export function problemReply(position: Position, played: Move, judgement: Judgement): ProblemReply {
  if (judgement.kind === "wrong") return { line: [], feedback: FEEDBACK[judgement.why] };
  const { reply, solved } = judgement;
  return { line: makeLineText(position, reply === undefined ? [played] : [played, reply]), solved };
}
