// The order of a run's engines. Shares of the points compare only among engines that met the same
// opponents equally often, so each format has its own order.

import type { Competitor } from "../formats/format.js";
import { formatOf } from "../formats/registry.js";
import { sumOver } from "../stats/counts.js";
import { isPlayed } from "../store/settings.js";
import type { Score } from "../store/tallies.js";
import type { PlayerReport, Report } from "./report.js";
import { gamesIn } from "./tally.js";

export interface Entrant extends Competitor {
  readonly player: PlayerReport;
}

/** Every opponent weighs the same, however long a test against it took. */
function meanShare(scores: Competitor["scores"]): number {
  const met = [...scores.values()].filter((score) => gamesIn(score) > 0);
  if (met.length === 0) return -1;
  return sumOver(met, (score) => (score.wins + score.draws / 2) / gamesIn(score)) / met.length;
}

/** Best first. */
export function standings({ players, pairings, settings }: Report): Entrant[] {
  const scores = new Map(players.map(({ name }) => [name, new Map<string, Score>()]));
  const lostInRound = new Map<string, number>();
  for (const { first, second, wins, draws, losses, tie } of pairings) {
    scores.get(first)?.set(second, { wins, draws, losses });
    scores.get(second)?.set(first, { wins: losses, draws, losses: wins });
    if (tie !== null && tie.winner !== null)
      lostInRound.set(tie.winner === first ? second : first, tie.round);
  }

  const field = players.map((player, seat): Entrant => {
    const { name } = player;
    const own = scores.get(name) ?? new Map<string, Score>();
    return {
      player,
      name,
      seat,
      scores: own,
      share: meanShare(own),
      eliminatedIn: lostInRound.get(name),
    };
  });
  const format = isPlayed(settings) ? formatOf(settings) : undefined;
  return format?.standings?.(field) ?? field.toSorted((a, b) => b.share - a.share);
}
