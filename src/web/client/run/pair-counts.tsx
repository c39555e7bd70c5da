import type { VNode } from "preact";
import { percent, whole } from "../../../results/wording/numbers.js";
import { PAIR_WORDS } from "../../../store/finding/game-filters.js";
import { GamesLink } from "../games/games-link.js";
import type { OverviewProps } from "./overview.js";

export function PairCounts({ pairing, overview }: OverviewProps): VNode {
  const { number, first, pentanomial } = pairing;
  const rows = [
    ["won-won", pentanomial[4], "good"],
    ["won-drawn", pentanomial[3], "good"],
    ["won-lost", overview.winEach, "muted"],
    ["drawn-drawn", overview.twoDraws, "muted"],
    ["drawn-lost", pentanomial[1], "bad"],
    ["lost-lost", pentanomial[0], "bad"],
  ] as const;
  const most = Math.max(1, ...rows.map(([, pairs]) => pairs));
  const all = pentanomial.reduce((sum, pairs) => sum + pairs);
  return (
    <figure class="chart">
      <figcaption>Pairs of games</figcaption>
      <div class="bars">
        {rows.map(([pair, pairs, tone]) => (
          <GamesLink filter={{ pairing: number, engine: first, pairOutcome: pair }} count={pairs}>
            <span>{PAIR_WORDS[pair]}</span>
            <span class={`bar ${pair} ${tone}`} style={{ width: `${(100 * pairs) / most}%` }} />
            <span class="right pairs">{whole(pairs)}</span>
            <span class="right muted">{percent(pairs, all)}</span>
          </GamesLink>
        ))}
      </div>
    </figure>
  );
}
