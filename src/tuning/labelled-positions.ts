// Training positions for other people's evaluations.

import { visitQuietPositions } from "../analysis/quiet-positions.js";
import { rulesKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";
import { positionOn, type Position } from "../rules/position.js";
import type { TrainingGame } from "./training-games.js";

export interface LabelledPosition {
  /** From 0 to 1, for the side to move. */
  readonly result: number;
  /** The search's, in hundredths of a man for the side to move. */
  readonly score: number | undefined;
  /** The same for games that must stay on one side of the validation split. */
  readonly group: number;
  readonly position: Position;
}

export function* labelledPositions(
  games: Iterable<TrainingGame>,
  onGame?: () => void,
): Generator<LabelledPosition> {
  const kernel = new Kernel(rulesKernel());
  const groups = new Map<string, number>();
  for (const game of games) {
    onGame?.();
    const group = groups.get(game.group) ?? groups.size + 1;
    groups.set(game.group, group);
    const found: LabelledPosition[] = [];
    visitQuietPositions(kernel, game, (turn, result, score) => {
      found.push({ result, score, group, position: positionOn(kernel, game.variant, turn) });
    });
    yield* found;
  }
}
