// Measures how far one side is ahead at the end of an opening, as judged by any engine.

import { WIN } from "../../engines/engine.js";
import { parseOpening } from "../../openings/opening.js";
import type { Game } from "../../rules/game.js";
import type { Variant } from "../../rules/variant.js";
import { searchEach, type AnalystPool, type PooledSearch } from "../analyst-pool.js";

export interface Judge extends AnalystPool {
  readonly variant: Variant;
  readonly signal?: AbortSignal;
  /** Called if the engine gives no score for an opening. The opening's score is then 0. */
  readonly onUnscored: (opening: string) => void;
}

/**
 * Returns the score for the side to move, or `undefined` if the engine gives none. Few engines
 * search or score a forced move, so any forced moves are first played in `game`.
 */
export async function scoreOfGame(game: Game, search: PooledSearch): Promise<number | undefined> {
  const { turn } = game.position;
  for (;;) {
    const outcome = game.outcome();
    if (outcome?.winner === null) return 0;
    if (outcome !== null) return outcome.winner === turn ? WIN : -WIN;
    const [only, another] = game.position.legalMoves();
    if (only === undefined || another !== undefined) break;
    game.play(only);
  }
  const { score, scored } = await search(game);
  if (!scored) return undefined;
  return game.position.turn === turn ? score : -score;
}

/** The lead of the side that is ahead, in hundredths of a man. */
export async function leadAfter(
  opening: string,
  { variant, onUnscored }: Judge,
  search: PooledSearch,
): Promise<number> {
  const score = await scoreOfGame(parseOpening(opening, variant), search);
  if (score === undefined) onUnscored(opening);
  return Math.abs(score ?? 0);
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
