import type { VNode } from "preact";
import { NONE } from "../../../results/wording/numbers.js";
import type { Chance } from "../../../stats/rating-chances.js";
import type { RatingRow } from "../../ratings/ratings-view.js";

/** Returns the probability that `one` is stronger than `other`, if they can be compared. */
export function chanceOf(one: RatingRow, other: RatingRow): Chance | undefined {
  if (one.group !== other.group) return undefined;
  const [upper, lower] = one.place < other.place ? [one, other] : [other, one];
  const chance = lower.chances[upper.place] ?? null;
  if (chance === null) return undefined;
  return {
    chance: one === lower ? chance : 1 - chance,
    reliable: !lower.doubtful.includes(upper.place),
  };
}

export function chanceText(known: Chance | undefined, figure: (chance: number) => string): string {
  return known === undefined ? NONE : `${figure(known.chance)}${known.reliable ? "" : "?"}`;
}

function wholePercent(chance: number): string {
  if (chance > 0.99) return ">99";
  return chance < 0.01 ? "<1" : (100 * chance).toFixed(0);
}

function Cell({ one, other }: { one: RatingRow; other: RatingRow }): VNode {
  if (one === other) return <td />;
  const known = chanceOf(one, other);
  const lean = 2 * (known?.chance ?? 0.5) - 1;
  return (
    <td
      title={`${one.name} against ${other.name}`}
      style={{ "--tint": lean > 0 ? "var(--good)" : "var(--bad)", "--lean": Math.abs(lean) ** 3 }}
    >
      {chanceText(known, wholePercent)}
    </td>
  );
}

/** A table of probabilities for the players of one group. Columns are labelled by rank. */
export function ChanceTable({ players }: { players: readonly RatingRow[] }): VNode {
  return (
    <div class="scrolls matrix" tabIndex={0}>
      <table class="chances">
        <thead>
          <tr>
            <th />
            {players.map(({ name, place }) => (
              <th scope="col" title={name}>
                {place + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {players.map((one) => (
            <tr>
              <th scope="row" class="clipped" title={one.name}>
                <span class="muted">{one.place + 1}</span> {one.name}
              </th>
              {players.map((other) => (
                <Cell one={one} other={other} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
