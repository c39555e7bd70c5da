import { hashKey } from "../board/hash-key";
import { Position } from "../board/position";
import { choice, integer } from "../option";
import { gameSeed, mix, scaleBelow } from "../random";
import { MAX_EVALUATION } from "../search/score";
import { classic } from "./classic";
import { featureCount, isListing, scaleFeatures, setShare, Summing } from "./features";
import { material, winnable } from "./material";
import { network } from "./network/network";
import { pattern } from "./pattern";

const EVALUATION = choice(
  "evaluation",
  ["classic", "material", "pattern", "neural"],
  "how positions are judged",
);
// The indexes of the choices of `EVALUATION`.
const CLASSIC = 0;
const MATERIAL = 1;
const PATTERN = 2;
const NEURAL = 3;

const NOISE = integer("noise", 0, 0, 1000, "largest seeded error added to each evaluation");

/** A random error. It is fixed for a position during a game, so hash table entries stay valid. */
function noise(position: Position): i32 {
  return scaleBelow(mix(hashKey(position) ^ gameSeed()), 2 * NOISE.value + 1) - NOISE.value;
}

export function weightedSum<Mode>(position: Position): i32 {
  const evaluation = EVALUATION.value;
  const firstFeature = featureCount;
  if (isListing<Mode>()) setShare(1);

  let score = material<Mode>(position);
  // A network has no linear features to list, and needs no scaling for drawish endings.
  if (evaluation === NEURAL) return score + network(position);
  if (evaluation === PATTERN) score += pattern<Mode>(position);
  else if (evaluation === CLASSIC) score += classic<Mode>(position);
  else if (evaluation !== MATERIAL) unreachable();
  if (position.kings === 0 || evaluation === MATERIAL) return score;

  const percent = winnable(position, score > 0);
  if (percent === 100) return score;
  if (isListing<Mode>()) scaleFeatures(firstFeature, f32(percent) / 100);
  return (score * percent) / 100;
}

/** Evaluates a position in which the side to move has a move, but no capture. */
export function evaluate(position: Position): i32 {
  let score = weightedSum<Summing>(position);
  if (NOISE.on) score += noise(position);
  return max(-MAX_EVALUATION, min(score, MAX_EVALUATION));
}
