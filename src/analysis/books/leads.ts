// Measures how far one side is ahead at the end of an opening, as judged by any engine.

import { WIN } from "../../engines/engine.js";
import { parseOpening } from "../../openings/opening.js";
import type { Variant } from "../../rules/variant.js";
import { searchEach, type AnalystPool, type PooledSearch } from "../analyst-pool.js";

export interface Judge extends AnalystPool {
  readonly variant: Variant;
  readonly signal?: AbortSignal;
  /** Called if the engine gives no score for an opening. The opening's score is then 0. */
  readonly onUnscored: (opening: string) => void;
}

/** The lead of the side that is ahead, in hundredths of a man. */
export async function leadAfter(
  opening: string,
  { variant, onUnscored }: Judge,
  search: PooledSearch,
): Promise<number> {
  const game = parseOpening(opening, variant);
  // Few engines search or score a forced move, so forced moves are played first.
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
