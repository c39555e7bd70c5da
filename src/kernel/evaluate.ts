import { classic } from "./classic";
import { material } from "./material";
import { choice, integer } from "./option";
import { Position } from "./position";
import { gameSeed, mix, scaleBelow } from "./random";
import { MAX_EVALUATION } from "./score";
import { keyOf } from "./table";

const EVALUATION = choice("evaluation", ["classic", "material"], "how positions are judged");
const CLASSIC = 0;

const NOISE = integer("noise", 0, 0, 1000, "largest seeded error added to each evaluation");

/** An error that is fixed for a position throughout a game, so that the hash table stays true. */
function noise(position: Position): i32 {
  return scaleBelow(mix(keyOf(position) ^ gameSeed), 2 * NOISE.value + 1) - NOISE.value;
}

/** Judges a position in which the side to move has a move, but no capture. */
export function evaluate(position: Position): i32 {
  let score =
    EVALUATION.value === CLASSIC
      ? classic(position)
      : material(position.own, position.kings) - material(position.enemy, position.kings);
  if (NOISE.on) score += noise(position);
  return max(-MAX_EVALUATION, min(score, MAX_EVALUATION));
}
