// The search limit of the quick games that screen a change before its SPRT. Stored runs resume with
// these constants, so a new value needs a new stored setting.

import { stretched, type Limit, type TimeControl } from "../engines/limit.js";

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
function minShareOf({ nodes = Infinity, moveMs = Infinity, timeControl }: Limit): number {
  const ms = Math.min(moveMs, timeControl === undefined ? Infinity : moveMsOn(timeControl));
  return Math.max(MIN_NODES / nodes, MIN_MOVE_MS / ms);
}

/**
 * Returns an engine's limit in a quick game. Both engines' limits shrink alike, so that any odds
 * between them are kept. That is impossible if only one has a depth, so neither shrinks then.
 */
export function screenLimit(own: Limit, opponents: Limit): Limit {
  if ((own.depth === undefined) !== (opponents.depth === undefined)) return own;
  const share = Math.min(1, Math.max(SHARE, minShareOf(own), minShareOf(opponents)));
  const { nodes, depth } = own;
  const sparePlies = Math.max(0, Math.min(depth ?? 0, opponents.depth ?? 0) - MIN_DEPTH);
  return {
    ...stretched(own, share),
    ...(nodes !== undefined && { nodes: Math.round(nodes * share) }),
    ...(depth !== undefined && { depth: depth - Math.min(FEWER_PLIES, sparePlies) }),
  };
}
