import { canCapture } from "../board/jumps";
import { hasQuietMove } from "../board/moves";
import { Position } from "../board/position";

/** Neither side has a capture, so the static evaluation is reliable. */
export function isQuiet(position: Position): bool {
  const kings = position.kings;
  const empty = position.empty;
  if (canCapture(position.own, position.enemy, kings, empty)) return false;
  return hasQuietMove(position) && !canCapture(position.enemy, position.own, kings, empty);
}
