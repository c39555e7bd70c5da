// Measures a judge's score scale, so that its marks do not depend on the scale.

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

/** The score that the judge gives to a man. If it gives no scores here, its scores are used unchanged. */
export async function measureManScore(variant: Variant, search: PooledSearch): Promise<number> {
  const results = await Promise.all(
    ONE_MAN_APART.map((fen) => search(new Game(parseFen(fen, variant)))),
  );
  const typical = typicalScore(results.filter(({ scored }) => scored).map(({ score }) => score));
  return typical === null ? MAN : manScoreFrom(typical, variant);
}
