// The current position of the game, and the earlier positions needed to detect repetitions.

import { WHITE } from "./bitboard";
import { drawByRule, NO_ENDING_LIMIT, noteMaterial, REPETITION_REACH } from "./draws";
import { MAX_PLY, Move } from "./move";
import { hasMove } from "./moves";
import { Outcome } from "./outcome";
import { play } from "./play";
import { Position } from "./position";
import { rules } from "./variant";

const POSITION_BYTES = offsetof<Position>();
const GAME_PLIES = 2 * REPETITION_REACH;
export const LINE_BYTES = (GAME_PLIES + MAX_PLY + 2) * i32(POSITION_BYTES);
const LINE = memory.data(LINE_BYTES, 64);

export let current = changetype<Position>(LINE);

export function startGame(turn: i32, white: u64, black: u64, kings: u64, runs: i32): void {
  current = changetype<Position>(LINE);
  current.own = turn === WHITE ? white : black;
  current.enemy = turn === WHITE ? black : white;
  current.kings = kings;
  current.turn = turn;
  current.kingPlies = 0;
  current.endingPlies = NO_ENDING_LIMIT;
  current.ownRun = runs >> 8;
  current.enemyRun = runs & 255;
  noteMaterial(current);
}

/** Sets how many plies already count towards a draw by move limit in the start position. */
export function setDrawPlies(plies: i32): void {
  if (current.endingPlies !== NO_ENDING_LIMIT) {
    current.endingPlies = max(current.endingPlies - plies, 0);
  } else if (rules.kingPliesLimit !== i32.MAX_VALUE) {
    // Repetition detection reads the earlier positions. They are unknown, so use empty boards.
    const earlier = min(plies, rules.kingPliesLimit);
    memory.copy(LINE + POSITION_BYTES * earlier, LINE, POSITION_BYTES);
    memory.fill(LINE, 0, POSITION_BYTES * earlier);
    current = changetype<Position>(LINE + POSITION_BYTES * earlier);
    current.kingPlies = earlier;
  }
}

export function advanceGame(move: Move): void {
  current = play(current, move);
  if (changetype<usize>(current) < LINE + POSITION_BYTES * GAME_PLIES) return;

  // The history buffer is full, so drop its older half, which is too old for a repetition.
  current = current.back(REPETITION_REACH);
  memory.copy(LINE, changetype<usize>(current), POSITION_BYTES * (REPETITION_REACH + 1));
}

/**
 * Copies `position`, and the earlier positions that it could repeat, to the buffer `line`. The copy
 * becomes the current position.
 */
export function copyGame(position: Position, line: usize): void {
  const earlier = min(position.kingPlies, REPETITION_REACH);
  memory.copy(line, changetype<usize>(position.back(earlier)), POSITION_BYTES * (earlier + 1));
  current = changetype<Position>(line + POSITION_BYTES * earlier);
}

export function gameOutcome(repetitionAlwaysDraws: bool): Outcome {
  if (!hasMove(current)) return rules.inverted ? Outcome.Won : Outcome.Lost;
  return drawByRule(current, rules.repetitionDraws || repetitionAlwaysDraws ? 3 : i32.MAX_VALUE);
}
