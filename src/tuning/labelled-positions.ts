// Training positions for other people's evaluations.

import { makeFen } from "../notation/fen.js";
import { rulesKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";
import { Position } from "../rules/position.js";
import { visitQuietPositions } from "./quiet-positions.js";
import type { TrainingGame } from "./training-games.js";

export interface LabelledPosition {
  /** From 0 to 1, for the side to move. */
  readonly result: number;
  /** The same for games that must stay on one side of the validation split. */
  readonly group: number;
  readonly position: Position;
}

export function* labelledPositions(games: Iterable<TrainingGame>): Generator<LabelledPosition> {
  const kernel = new Kernel(rulesKernel());
  const { exports } = kernel;
  const groups = new Map<string, number>();
  for (const game of games) {
    const group = groups.get(game.group) ?? groups.size + 1;
    groups.set(game.group, group);
    const found: LabelledPosition[] = [];
    visitQuietPositions(kernel, game, (turn, result) => {
      const pieces = {
        white: exports.whitePieces(),
        black: exports.blackPieces(),
        kings: exports.kingPieces(),
      };
      found.push({
        result,
        group,
        position: Position.of({ variant: game.variant, turn, ...pieces }),
      });
    });
    yield* found;
  }
}

export function makePositionLine({ result, group, position }: LabelledPosition): string {
  return `${result} ${group} ${makeFen(position)}\n`;
}
