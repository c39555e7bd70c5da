import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import type { RunView } from "../../run-view.js";
import { linkTo } from "../browser.js";
import { GamesLink, LinkedRun } from "../games/games-link.js";
import { Card, TableCard } from "../parts.js";

interface PairingLinkProps extends Pick<RunView, "report"> {
  readonly pairing: number | null;
  readonly children: ComponentChildren;
}

/** Links directly to the game if there is only one, and otherwise to the list of games. */
function PairingLink({ report, pairing, children }: PairingLinkProps): VNode {
  const run = useContext(LinkedRun);
  const {
    wins = 0,
    draws = 0,
    losses = 0,
  } = report.pairings.find(({ number }) => number === pairing) ?? {};
  const games = wins + draws + losses;
  if (run !== undefined && pairing !== null && games === 1)
    return <a href={linkTo(["games", run, pairing, 0])}>{children}</a>;
  return (
    <GamesLink filter={{ pairing: pairing ?? 0 }} count={games}>
      {children}
    </GamesLink>
  );
}

export function Standings({ report, description, roundCells }: RunView): VNode | null {
  const [heading, ...lines] = description.standings;
  if (heading === undefined) return null;
  const roundCount = report.rounds?.length ?? 0;
  const rows = lines.map(([place, name = "", points, ...figures], line) => [
    place,
    <GamesLink filter={{ engine: name }}>{name}</GamesLink>,
    <strong>{points}</strong>,
    ...figures.slice(0, figures.length - roundCount),
    ...(roundCells[line] ?? []).map(({ text, pairing }) => (
      <PairingLink report={report} pairing={pairing}>
        {text}
      </PairingLink>
    )),
  ]);
  return (
    <TableCard title="Standings" rows={[heading.with(1, "Engine"), ...rows]} align="rnr">
      {description.standingsKey !== "" && <p class="muted">{description.standingsKey}</p>}
    </TableCard>
  );
}

export function Rounds({ report, rounds }: RunView): VNode | null {
  if (rounds.length === 0) return null;
  // While the run is being played, the current round is shown first.
  const shown = report.status === "running" ? rounds.toReversed() : rounds;
  return (
    <Card title="Rounds">
      <div class="rounds">
        {shown.map(({ title, boards, bye }) => (
          <section key={title} aria-label={title}>
            <h3 class="caption">{title}</h3>
            {boards.map(({ pairing, first, second, result }) => (
              <PairingLink report={report} pairing={pairing}>
                <span>{first}</span> <strong>{result || "–"}</strong> <span>{second}</span>
              </PairingLink>
            ))}
            {bye !== "" && <p class="muted">{bye}</p>}
          </section>
        ))}
      </div>
    </Card>
  );
}
