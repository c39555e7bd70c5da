// How far one side is ahead when an opening ends, as any engine judges it.

import { WIN } from "../../engines/engine.js";
import { parseOpening } from "../../openings/opening.js";
import type { Variant } from "../../rules/variant.js";
import { searchEach, type AnalystPool, type PooledSearch } from "../analyst-pool.js";

export interface Judge extends AnalystPool {
  readonly variant: Variant;
  readonly signal?: AbortSignal;
  /** Called for an opening that the engine gives no score, and that then counts as level. */
  readonly onUnscored: (opening: string) => void;
}

/** In hundredths of a man, for whichever side it is. */
export async function leadAfter(
  opening: string,
  { variant, onUnscored }: Judge,
  search: PooledSearch,
): Promise<number> {
  const game = parseOpening(opening, variant);
  // Few engines search a forced move, or give it a score.
  for (;;) {
    const outcome = game.outcome();
    if (outcome !== null) return outcome.winner === null ? 0 : WIN;
    const [only, another] = game.position.legalMoves();
    if (only === undefined || another !== undefined) break;
    game.play(only);
  }
  const { score, scored } = await search(game);
  if (!scored) onUnscored(opening);
  return Math.abs(score);
}

export async function leadsAfter(
  openings: Iterable<string>,
  judge: Judge,
  onProgress?: (judged: number, all: number) => void,
): Promise<Map<string, number>> {
  const leads = new Map<string, number>();
  const distinct = new Set(openings);
  await searchEach(distinct.values(), judge, async (opening, search) => {
    leads.set(opening, await leadAfter(opening, judge, search));
    onProgress?.(leads.size, distinct.size);
  });
  return leads;
}
