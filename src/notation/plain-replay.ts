// The fast path for a "plain" line, in which every move is legal and unambiguous, as in most games.
// It is many times faster than `replay`, because the kernel plays many moves in one call.

import type { Position } from "../rules/position.js";
import { makeMoveText, playShortMove, readingsOf } from "./move-text.js";
import type { Item } from "./pdn-scanner.js";

export interface PlainLine {
  /** In strict PDN, with spaces between. */
  readonly moves: string;
  readonly plies: number;
  /** The number of plies in each `moves` item. */
  readonly stretches: readonly number[];
  readonly end: Position;
}

/**
 * Plays the moves in `items`. Returns `undefined` if a move is illegal or ambiguous, or if there is
 * a variation, because a variation needs the intermediate positions.
 */
export function replayPlain(start: Position, items: readonly Item[]): PlainLine | undefined {
  const texts: string[] = [];
  const stretches: number[] = [];
  let plies = 0;

  function afterStretch(position: Position, text: string): Position | undefined {
    return position.playInKernel((kernel) => {
      const played = kernel.playWritten(text);
      if (played === undefined) return undefined;
      texts.push(played.moves);
      stretches.push(played.plies);
      plies += played.plies;
      return played.plies;
    });
  }

  function afterMove(position: Position, text: string): Position | undefined {
    plies++;
    const quickly = position.playInKernel((kernel) => {
      const short = playShortMove(kernel, text);
      if (short === undefined) return undefined;
      texts.push(short);
      return 1;
    });
    if (quickly !== undefined) return quickly;
    const [move, rival] = readingsOf(position, text);
    if (move === undefined || rival !== undefined) return undefined;
    texts.push(makeMoveText(position, move));
    return position.play(move);
  }

  if (items.some(({ kind }) => kind === "variation")) return undefined;
  let end: Position | undefined = start;
  for (const item of items) {
    if (item.kind === "moves") end = afterStretch(end, item.text);
    else if (item.kind === "move") end = afterMove(end, item.text);
    if (end === undefined) return undefined;
  }
  return { moves: texts.join(" "), plies, stretches, end };
}
