// Playing through a line in which every move is legal and settled by its two ends, as most are. It is
// many times as quick as `replay`, since it makes no position, move or string for a ply.

import type { Kernel } from "../rules/kernel.js";
import type { Position } from "../rules/position.js";
import { playShortMove } from "./move-text.js";
import type { Item } from "./pdn-scanner.js";

const ZERO = "0".charCodeAt(0);
const SPACE = " ".charCodeAt(0);
const DASH = "-".charCodeAt(0);
const CROSS = "x".charCodeAt(0);

/** The moves so far in strict PDN, each with a space after it. A longer line is left to `replay`. */
const strict = Buffer.alloc(64 * 1024);
let strictLength = 0;

function putSquare(at: number, square: number): number {
  if (square >= 10) strict[at++] = ZERO + Math.trunc(square / 10);
  strict[at] = ZERO + (square % 10);
  return at + 1;
}

/** Plays the text of a `moves` item, and returns the number of plies. */
function playStretch({ exports }: Kernel, text: string): number | undefined {
  let plies = 0;
  let end = strictLength;
  let from = 0;
  let number = 0;
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : SPACE;
    if (code >= ZERO && code <= ZERO + 9) {
      number = 10 * number + code - ZERO;
      continue;
    }
    if (code === DASH || code === CROSS) {
      from = number;
    } else if (from !== 0) {
      const taken = from <= 50 && number <= 50 ? exports.playBetween(from, number) : -1;
      if (taken < 0) return undefined;
      end = putSquare(end, from);
      strict[end++] = taken > 0 ? CROSS : DASH;
      end = putSquare(end, number);
      strict[end++] = SPACE;
      plies++;
      from = 0;
    }
    number = 0;
  }
  strictLength = end;
  return plies;
}

export interface PlainLine {
  /** In strict PDN, with spaces between. */
  readonly moves: string;
  readonly plies: number;
  /** The number of plies in each `moves` item. */
  readonly stretches: readonly number[];
  readonly end: Position;
}

/** `undefined` if the line is not plain. One with a variation is not: it needs the positions on the way. */
export function replayPlain(start: Position, items: readonly Item[]): PlainLine | undefined {
  const stretches: number[] = [];
  let plies = 0;
  strictLength = 0;
  const end = start.playInKernel((kernel) => {
    for (const item of items) {
      if (item.kind === "variation" || strictLength >= strict.length) return undefined;
      if (item.kind === "moves") {
        const played = playStretch(kernel, item.text);
        if (played === undefined) return undefined;
        stretches.push(played);
        plies += played;
      } else if (item.kind === "move") {
        const move = playShortMove(kernel, item.text);
        if (move === undefined) return undefined;
        for (let index = 0; index < move.length; index++)
          strict[strictLength++] = move.charCodeAt(index);
        strict[strictLength++] = SPACE;
        plies++;
      }
    }
    return strictLength < strict.length ? plies : undefined;
  });
  if (end === undefined) return undefined;
  return { moves: strict.toString("latin1", 0, strictLength - 1), plies, stretches, end };
}
