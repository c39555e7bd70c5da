import type { Limit } from "../engines/limit.js";
import { parseFen } from "../notation/fen.js";
import { Game } from "../rules/game.js";
import type { Variant } from "../rules/variant.js";
import type { Analyst } from "./analyst.js";

/** The starting position, and positions from five stages of a game. */
const POSITIONS = [
  "W:W31-50:B1-20",
  "W:W27,28,31,32,33,35,36,37,38,39,40,42,43,45,47,48,49:B2,3,4,6,8,9,11,12,13,14,15,16,18,19,20,23,24",
  "B:W25,29,33,34,35,36,38,39,40,42,43,47,48,49:B3,4,6,8,9,11,12,13,14,15,17,18,22,26",
  "W:W24,27,29,32,34,36,37,38,43,45,48:B3,8,9,12,13,15,16,17,18,25,26",
  "B:W27,28,32,35,37,39,44:B8,13,16,17,19,24,26",
  "W:WK3,27,35,36,43:B15,16,24,K46",
];

/** The positions that can be searched in every variant. In breakthrough, a king ends the game. */
export const KINGLESS_POSITIONS = POSITIONS.filter((fen) => !fen.includes("K"));

/** With a depth limit, the node count changes only if the search behaves differently. */
export async function bench(
  analyst: Analyst,
  limit: Limit,
  positions: readonly string[] = POSITIONS,
  variant?: Variant,
): Promise<{ nodes: number; seconds: number }> {
  let [nodes, ms] = [0, 0];
  for (const fen of positions) {
    const analysis = await analyst(new Game(parseFen(fen, variant)), limit);
    nodes += analysis.nodes;
    ms += analysis.ms;
  }
  return { nodes, seconds: ms / 1000 };
}
