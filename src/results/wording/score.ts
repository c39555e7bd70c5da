import { pliesToEnd } from "../../engines/engine.js";
import { signed } from "./numbers.js";

/** Formats a score in men, or as the number of plies to a forced win or loss. */
export function scoreText(score: number): string {
  const plies = pliesToEnd(score);
  if (plies === undefined) return signed(score / 100, 2);
  return `${score > 0 ? "win" : "loss"} in ${plies}`;
}
