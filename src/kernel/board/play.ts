import { bit, crowningRow } from "./bitboard";
import { noteMaterial } from "./draws";
import { updateKingRuns } from "./king-runs";
import { Move } from "./move";
import { Position } from "./position";
import { rules } from "./variant";

/** Plays a legal move. Writes the new position directly after `position`, and returns it. */
export function play(position: Position, move: Move): Position {
  const from = bit(move.from);
  const to = bit(move.to);
  const captured = move.captured;
  const kings = position.kings;
  const byKing = (kings & from) !== 0;
  const crowned = to & crowningRow(position.turn);

  const next = position.next;
  next.own = position.enemy ^ captured;
  // A capture may end on its start square, so `from` is cleared before `to` is set.
  next.enemy = (position.own ^ from) | to;
  next.kings = (kings & ~(from | captured)) | select<u64>(to, crowned, byKing);
  next.turn = position.turn ^ 1;
  next.kingPlies = select<i32>(position.kingPlies + 1, 0, i32(byKing) & i32(captured === 0));
  next.endingPlies = position.endingPlies - 1;
  next.endingOutcome = position.endingOutcome;
  next.ownRun = 0;
  next.enemyRun = 0;

  if (next.kings !== 0) {
    if ((captured | crowned) !== 0) noteMaterial(next);
    if (rules.limitsKingRuns) updateKingRuns(position, move);
  }
  return next;
}
