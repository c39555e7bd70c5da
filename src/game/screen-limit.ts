// The search limit of the quick games that screen a change before its SPRT. Stored runs resume with
// these constants, so a new value needs a new stored setting.

import { isTimed, stretched, type Limit, type TimeControl } from "../engines/limit.js";

/** A quick game gets this share of the nodes or time, or so many plies less depth. */
const SHARE = 1 / 5;
const FEWER_PLIES = 2;

/** Below these, a search says little about a longer one, and the time goes to passing messages. */
const MIN_NODES = 500;
const MIN_DEPTH = 3;
const MIN_MOVE_MS = 4;

/** The number of moves that a clock must last for, if it does not say. */
const USUAL_MOVES = 60;

function moveMsOn({ baseMs, incrementMs, moves = USUAL_MOVES }: TimeControl): number {
  return baseMs / moves + incrementMs;
}

/** The smallest share of a limit that stays above the minimums. */
function minShareOf(limit: Limit, timeFactor: number): number {
  const { nodes = Infinity, moveMs = Infinity, timeControl } = limit;
  const ms = Math.min(moveMs, timeControl === undefined ? Infinity : moveMsOn(timeControl));
  return Math.max(MIN_NODES / nodes, (MIN_MOVE_MS * timeFactor) / ms);
}

/** A depth shrinks by plies, and the other limits by a share. These two steps cannot be compared. */
function shrinksBy(limit: Limit): "plies" | "share" | "both" {
  if (limit.depth === undefined) return "share";
  return limit.nodes === undefined && !isTimed(limit) ? "plies" : "both";
}

/**
 * Returns an engine's limit in a quick game. Both engines' limits shrink alike, so that any odds
 * between them are kept. If that is impossible, neither shrinks. `timeFactor` is the factor by which
 * a worker has already scaled both limits.
 */
export function screenLimit(own: Limit, opponents: Limit, timeFactor = 1): Limit {
  if (shrinksBy(own) !== shrinksBy(opponents)) return own;
  const minShares = [own, opponents].map((limit) => minShareOf(limit, timeFactor));
  const share = Math.min(1, Math.max(SHARE, ...minShares));
  const { nodes, depth } = own;
  const sparePlies = Math.max(0, Math.min(depth ?? 0, opponents.depth ?? 0) - MIN_DEPTH);
  return {
    ...stretched(own, share),
    ...(nodes !== undefined && { nodes: Math.round(nodes * share) }),
    ...(depth !== undefined && { depth: depth - Math.min(FEWER_PLIES, sparePlies) }),
  };
}
