import { pliesToEnd } from "../../engines/engine.js";
import { signed } from "./numbers.js";

/** In men, or as the plies to a forced end. */
export function scoreText(score: number): string {
  const plies = pliesToEnd(score);
  if (plies === undefined) return signed(score / 100, 2);
  return `${score > 0 ? "win" : "loss"} in ${plies}`;
}
