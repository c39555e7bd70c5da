// A position's hash key is computed by mixing its bitboards. In this engine, that is faster than
// updating a Zobrist key.

import { mix } from "../random";
import { pliesToDraw } from "./draws";
import { Position } from "./position";

/** Includes the draw counters, because a position is worth less when a draw by rule is near. */
function kingKey(position: Position): u64 {
  const runs = (position.ownRun << 8) | position.enemyRun;
  return mix(mix(position.kings) + u64((pliesToDraw(position) << 16) | runs));
}

export function hashKey(position: Position): u64 {
  const kings = position.kings === 0 ? 0 : kingKey(position);
  const own = mix((position.own << 1) | u64(position.turn));
  return mix(own + position.enemy + kings);
}
