// Measures the reviewing engine's score scale, so that marks such as `?` do not depend on it.

import { parseFen } from "../../notation/fen.js";
import { Game } from "../../rules/game.js";
import type { Variant } from "../../rules/variant.js";
import type { PooledSearch } from "../analyst-pool.js";
import { MAN, manScoreFrom, typicalScore } from "../score-scale.js";

/** The starting position with one man removed. */
const ONE_MAN_APART = [
  "W:W31-50:B1-7,9-20",
  "W:W31-42,44-50:B1-20",
  "W:W31-50:B1-11,13-20",
  "W:W31-38,40-50:B1-20",
  "W:W31-50:B1-17,19,20",
];

/** Returns the value of one man on the engine's scale, or 100 if the engine gives no scores. */
export async function measureManScore(variant: Variant, search: PooledSearch): Promise<number> {
  const results = await Promise.all(
    ONE_MAN_APART.map((fen) => search(new Game(parseFen(fen, variant)))),
  );
  const typical = typicalScore(results.filter(({ scored }) => scored).map(({ score }) => score));
  return typical === null ? MAN : manScoreFrom(typical, variant);
}
