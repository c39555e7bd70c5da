// Finds the route of a capture by joining the single jumps that the kernel generates.

import type { Move } from "./move.js";
import type { Position } from "./position.js";
import { setOf, type Square } from "./squares.js";

/** Yields the landing square of each possible next jump, with the pieces still to capture. */
function* jumps(
  position: Position,
  move: Move,
  square: Square,
  left: readonly Square[],
): Generator<[Square, Square[]]> {
  for (const { to, captures } of position.jumps(move.from, square, left)) {
    const others = left.filter((victim) => victim !== captures[0]);
    if (others.length > 0 || to === move.to) yield [to, others];
  }
}

/**
 * Returns the landing squares of a legal capture, including the last, on a route that visits `via`
 * in order. If the next jump has the same direction, a king lands directly behind the captured
 * piece, as PDN requires.
 */
export function routeOf(
  position: Position,
  move: Move,
  via: readonly Square[] = [],
): Square[] | undefined {
  const deadEnds = new Set<string>();

  function onFrom(square: Square, left: readonly Square[], passed: number): Square[] | undefined {
    const state = `${square} ${setOf(left)} ${passed}`;
    if (via.length - passed >= left.length || deadEnds.has(state)) return undefined;
    for (const [landing, others] of jumps(position, move, square, left)) {
      if (others.length === 0) return [landing];
      const rest = onFrom(landing, others, passed + (landing === via[passed] ? 1 : 0));
      if (rest !== undefined) return [landing, ...rest];
    }
    deadEnds.add(state);
    return undefined;
  }

  return onFrom(move.from, move.captures, 0);
}

/** For each jump of a legal capture, the possible landing squares, in ascending order. */
export function landingsOf(position: Position, move: Move): Square[][] {
  const landings = move.captures.map(() => new Set<Square>());
  const known = new Map<string, boolean>();

  function reachesEnd(square: Square, left: readonly Square[]): boolean {
    const state = `${square} ${setOf(left)}`;
    let reaches = known.get(state);
    if (reaches !== undefined) return reaches;
    reaches = false;
    for (const [landing, others] of jumps(position, move, square, left)) {
      if (others.length > 0 && !reachesEnd(landing, others)) continue;
      landings[move.captures.length - left.length]?.add(landing);
      reaches = true;
    }
    known.set(state, reaches);
    return reaches;
  }

  reachesEnd(move.from, move.captures);
  return landings.map((squares) => [...squares].toSorted((a, b) => a - b));
}
