// The order of a run's engines. Shares of the points compare only among engines that met the same
// opponents equally often, so each format has its own order.

import { sumOver } from "../stats/counts.js";
import type { Score } from "../store/tallies.js";
import type { PlayerReport, Report } from "./report.js";
import { gamesIn } from "./tally.js";

export interface Entrant {
  readonly player: PlayerReport;
  /** Against each opponent, by name. */
  readonly scores: ReadonlyMap<string, Score>;
}

/** Every opponent weighs the same, however long a test against it took. */
function meanShare({ scores }: Entrant): number {
  const met = [...scores.values()].filter((score) => gamesIn(score) > 0);
  if (met.length === 0) return -1;
  return sumOver(met, (score) => (score.wins + score.draws / 2) / gamesIn(score)) / met.length;
}

/** Best first. In a knockout the round reached comes before the score. */
export function standings({ players, pairings, settings }: Report): Entrant[] {
  const scores = new Map(players.map(({ name }) => [name, new Map<string, Score>()]));
  const lostInRound = new Map<string, number>();
  for (const { first, second, wins, draws, losses, tie } of pairings) {
    scores.get(first)?.set(second, { wins, draws, losses });
    scores.get(second)?.set(first, { wins: losses, draws, losses: wins });
    if (tie !== null && tie.winner !== null)
      lostInRound.set(tie.winner === first ? second : first, tie.round);
  }

  return players
    .map((player, seat) => {
      const entrant = { player, scores: scores.get(player.name) ?? new Map<string, Score>() };
      // A gauntlet's candidate stands below those who beat it, and above those whom it beat.
      const share = settings.kind === "gauntlet" && seat === 0 ? 0.5 : meanShare(entrant);
      return { entrant, share, round: lostInRound.get(player.name) ?? players.length };
    })
    .toSorted((a, b) => b.round - a.round || b.share - a.share)
    .map(({ entrant }) => entrant);
}
