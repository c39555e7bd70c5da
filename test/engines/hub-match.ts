import { runMatch } from "../../src/index.js";
import { scriptedHub } from "../support/engines.js";

export const SHORT = {
  second: "random",
  pairs: 1,
  maxMoves: 6,
  book: "ballot",
  seed: 1,
  concurrency: 1,
};
export const MATCH = "match mine random --max-moves 6 --book ballot --concurrency 1";

/** A short match between `random` and a Hub engine that follows this script. */
export function play(space, script, options = {}, settings = {}) {
  return runMatch({
    ...SHORT,
    first: scriptedHub(space, script, settings),
    db: space.db,
    ...options,
  });
}
