// A position's hash key. Mixing its bitboards is cheaper here than updating a Zobrist key.

import { mix } from "../random";
import { pliesToDraw } from "./draws";
import { Position } from "./position";

/** With kings, the draw counters are part of the key: the same pieces are worth less near a limit. */
function kingKey(position: Position): u64 {
  const runs = (position.ownRun << 8) | position.enemyRun;
  return mix(mix(position.kings) + u64((pliesToDraw(position) << 16) | runs));
}

export function hashKey(position: Position): u64 {
  const kings = position.kings === 0 ? 0 : kingKey(position);
  const own = mix((position.own << 1) | u64(position.turn));
  return mix(own + position.enemy + kings);
}
