// Replays a sequence of moves from their PDN text.

import type { Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";
import { makeMoveText, readingsOf, whyAmbiguous, whyIllegal } from "./move-text.js";

export interface Ply {
  readonly before: Position;
  readonly move: Move;
}

export interface Problem {
  /** The index of the move that has the problem. */
  readonly index: number;
  readonly reason: string;
}

export type Replay =
  | {
      readonly kind: "legal";
      readonly plies: readonly Ply[];
      readonly end: Position;
      /** An ambiguous capture that the later moves do not resolve. */
      readonly doubt: Problem | undefined;
    }
  | ({ readonly kind: "illegal" } & Problem);

/** Each ambiguous capture can double the work, so at most this many alternatives are tried. */
const MAX_RETRIES = 64;

/**
 * Many programs write only the first and last square of a capture, even if several captures match.
 * This tries each matching capture, to find one after which the later moves are legal.
 */
export function replay(start: Position, texts: readonly string[]): Replay {
  const plies: Ply[] = [];
  const untried: (Ply & { index: number })[] = [];
  let position = start;
  let found: { plies: Ply[]; end: Position } | undefined;
  let furthest: Problem = { index: -1, reason: "" };

  for (let retries = 0; retries <= MAX_RETRIES; retries++) {
    for (let text; (text = texts[plies.length]) !== undefined;) {
      const index = plies.length;
      const readings = readingsOf(position, text);
      const move = readings.shift();
      if (move === undefined) {
        if (index > furthest.index) furthest = { index, reason: whyIllegal(position, text) };
        break;
      }
      for (const other of readings) untried.push({ index, before: position, move: other });
      plies.push({ before: position, move });
      position = position.play(move);
    }

    if (plies.length === texts.length) {
      if (found !== undefined)
        return { kind: "legal", ...found, doubt: doubtBetween(found.plies, plies, texts) };
      found = { plies: [...plies], end: position };
    }
    const retry = untried.pop();
    if (retry === undefined) break;
    plies.length = retry.index;
    plies.push(retry);
    position = retry.before.play(retry.move);
  }
  return found === undefined
    ? { kind: "illegal", ...furthest }
    : { kind: "legal", ...found, doubt: undefined };
}

function doubtBetween(
  chosen: readonly Ply[],
  other: readonly Ply[],
  texts: readonly string[],
): Problem | undefined {
  const index = chosen.findIndex(({ move }, ply) => move !== other[ply]?.move);
  const [ply, text] = [chosen[index], texts[index]];
  if (ply === undefined || text === undefined) return undefined;
  return { index, reason: whyAmbiguous(ply.before, text, readingsOf(ply.before, text)) };
}

/** Writes the moves in strict PDN, with spaces between. */
export function textOf(plies: readonly Ply[]): string {
  return plies.map(({ before, move }) => makeMoveText(before, move)).join(" ");
}
