// The way a capture goes. The kernel knows a capture only by its ends and its victims, which is all
// that the rules need; notation and display also need the squares where it lands.

import type { Move } from "./move.js";
import type { Position } from "./position.js";
import { columnOf, rowOf, setOf, squareAt, type Square } from "./squares.js";

type Direction = readonly [rows: number, columns: number];

// prettier-ignore
const DIAGONALS: readonly Direction[] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];
// prettier-ignore
const ALL_DIRECTIONS: readonly Direction[] = [...DIAGONALS, [-2, 0], [0, -2], [0, 2], [2, 0]];

function ray(from: Square, [rows, columns]: Direction): Square[] {
  const next = squareAt(rowOf(from) + rows, columnOf(from) + columns);
  return next === undefined ? [] : [next, ...ray(next, [rows, columns])];
}

/** Every single jump of the moving piece from `square`, nearer landings first. */
function* jumps(position: Position, move: Move, square: Square): Generator<[Square, Square]> {
  const flies = position.pieceAt(move.from)?.king ?? false;
  const occupied = (at: Square): boolean => at !== move.from && position.pieceAt(at) !== null;

  for (const direction of position.variant === "frisian" ? ALL_DIRECTIONS : DIAGONALS) {
    const line = ray(square, direction).slice(0, flies ? undefined : 2);
    const victim = line.find(occupied);
    if (victim === undefined) continue;
    for (const landing of line.slice(line.indexOf(victim) + 1)) {
      if (occupied(landing)) break;
      yield [victim, landing];
    }
  }
}

function mayStopAt(position: Position, victim: Square, landing: Square): boolean {
  const stopsShort = position.variant === "killer" && position.pieceAt(victim)?.king === true;
  const flier = Math.abs(rowOf(victim) - rowOf(landing)) > 1;
  return !(stopsShort && flier);
}

/**
 * The squares on which a legal capture lands, the last included, by a route that lands on `via` in
 * that order on the way. Where it goes straight on it lands directly behind its victim, as PDN asks.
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
    for (const [victim, landing] of jumps(position, move, square)) {
      if (!left.includes(victim)) continue;
      if (left.length === 1) {
        if (landing === move.to && mayStopAt(position, victim, landing)) return [landing];
        continue;
      }
      const others = left.filter((other) => other !== victim);
      const rest = onFrom(landing, others, passed + (landing === via[passed] ? 1 : 0));
      if (rest !== undefined) return [landing, ...rest];
    }
    deadEnds.add(state);
    return undefined;
  }

  return onFrom(move.from, move.captures, 0);
}

/** For each jump of a legal capture, the squares on which it can land by any route, in ascending order. */
export function landingsOf(position: Position, move: Move): Square[][] {
  const landings = move.captures.map(() => new Set<Square>());
  const known = new Map<string, boolean>();

  function reachesEnd(square: Square, left: readonly Square[]): boolean {
    const state = `${square} ${setOf(left)}`;
    let reaches = known.get(state);
    if (reaches !== undefined) return reaches;
    reaches = false;
    for (const [victim, landing] of jumps(position, move, square)) {
      if (!left.includes(victim)) continue;
      const others = left.filter((other) => other !== victim);
      const ends = landing === move.to && mayStopAt(position, victim, landing);
      if (!(others.length === 0 ? ends : reachesEnd(landing, others))) continue;
      landings[move.captures.length - left.length]?.add(landing);
      reaches = true;
    }
    known.set(state, reaches);
    return reaches;
  }

  reachesEnd(move.from, move.captures);
  return landings.map((squares) => [...squares].toSorted((a, b) => a - b));
}
