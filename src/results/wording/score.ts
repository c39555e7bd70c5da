import { pliesToEnd } from "../../engines/engine.js";
import { signed } from "./numbers.js";

/**
 * For a score that means a forced win or loss, returns words such as ` in 3`. Players count such a
 * distance in moves of one side, and not in plies. Returns `undefined` for any other score.
 */
export function distanceText(score: number): string | undefined {
  const plies = pliesToEnd(score);
  if (plies === undefined) return undefined;
  return plies === 0 ? "" : ` in ${Math.ceil(plies / 2)}`;
}

/** Formats a score in men, or as the number of moves to a forced win or loss. */
export function scoreText(score: number): string {
  const distance = distanceText(score);
  if (distance === undefined) return signed(score / 100, 2);
  return `${score > 0 ? "win" : "loss"}${distance}`;
}
