import type { VNode } from "preact";
import type { BracketSide, BracketTie } from "../../../results/wording/bracket.js";
import type { RunView } from "../../run-view.js";
import { GamesLink } from "../games/games-link.js";
import { Card } from "../parts.js";

function Side({ name, seed, points, advances }: BracketSide): VNode {
  return (
    <span class={advances ? "entrant advances" : "entrant"}>
      <small class="muted">{seed}</small> <span>{name}</span> <span>{points}</span>
    </span>
  );
}

function Tie({ pairing, sides, remark }: BracketTie): VNode {
  const hasGames = sides.some((side) => side !== null && side.points !== null);
  return (
    <li>
      <GamesLink class="tie" filter={{ pairing: pairing ?? 0 }} count={Number(hasGames)}>
        {sides.map((side) => (
          <>
            {side === null ? (
              <span class="entrant muted">
                <small /> {pairing === null ? "bye" : "not yet known"}
              </span>
            ) : (
              <Side {...side} />
            )}{" "}
          </>
        ))}
        {remark !== "" && <small class="muted">{remark}</small>}
      </GamesLink>
    </li>
  );
}

export function Bracket({ bracket }: RunView): VNode | null {
  return bracket.length === 0 ? null : (
    <Card title="Bracket">
      <div class="bracket">
        {bracket.map(({ title, ties }) => (
          <section key={title} aria-label={title}>
            <h3 class="caption">{title}</h3>
            <ol>
              {ties.map((tie) => (
                <Tie {...tie} />
              ))}
            </ol>
          </section>
        ))}
      </div>
    </Card>
  );
}
