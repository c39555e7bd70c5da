import type { ComponentChildren, VNode } from "preact";
import type { MeetingCell } from "../../../results/wording/tables.js";
import { isOnlyScreened } from "../../../results/wording/screen.js";
import type { RunView } from "../../run-view.js";
import { GamesLink } from "../games/games-link.js";
import { Card, Table, TableCard } from "../parts.js";
import { Counts, ScoreBar } from "./overview.js";

type Cell = string | MeetingCell;
type Row = readonly ComponentChildren[];

/** Turns the cells in `columns` into links to a player's games. `columns[0]` holds the player's name. */
function byPlayer([heading, ...rows]: readonly Cell[][], ...columns: number[]): Row[] {
  if (heading === undefined) return [];
  const linked = (row: readonly Cell[]): Row =>
    row.map((cell, column) => {
      if (typeof cell !== "string") return <Meeting {...cell} />;
      const engine = row[columns[0] ?? 0];
      if (!columns.includes(column) || typeof engine !== "string") return cell;
      return <GamesLink filter={{ engine }}>{cell}</GamesLink>;
    });
  return [heading, ...rows.map(linked)];
}

function Meeting({ engine, opponent, text, share }: MeetingCell): VNode {
  const lead = 100 * share - 50;
  const tint = `color-mix(in srgb, var(--${lead > 0 ? "good" : "bad"}) ${0.7 * Math.abs(lead)}%, transparent)`;
  return (
    <GamesLink
      class="meeting"
      title={`${engine} against ${opponent}`}
      filter={{ engine, opponent }}
    >
      <span style={{ background: tint }}>{text}</span>
    </GamesLink>
  );
}

export function CrossTable({ description: { crossTable, standings } }: RunView): VNode | null {
  return (
    <TableCard
      title={standings.length === 0 ? "Standings" : "Scores against each other"}
      rows={byPlayer(crossTable, 1, 2)}
      align="rnRr"
    />
  );
}

export function Pairings({ report, description }: RunView): VNode | null {
  const [heading, ...said] = description.pairings;
  if (heading === undefined) return null;
  const rows = report.pairings.map((pairing, index): Row => {
    const { number, wins, draws, losses } = pairing;
    const [names, score, ...rest] = said[index] ?? [];
    if (isOnlyScreened(pairing)) return [names, score, ...rest];
    return [
      <GamesLink filter={{ pairing: number }} count={wins + draws + losses}>
        {names}
      </GamesLink>,
      <div class="counts">
        <Counts pairing={pairing} short />
        <ScoreBar {...pairing} />
      </div>,
      ...rest,
    ];
  });
  return <TableCard title="Pairings" rows={[heading, ...rows]} align="nl" />;
}

export function Ratings({ ratings }: RunView): VNode | null {
  return ratings === null ? null : (
    <Card title="Ratings">
      {ratings.groups.map((rows) => (
        <Table rows={byPlayer(rows, 1, 4)} align="rnr" />
      ))}
      <p class="muted">{ratings.remarks}</p>
    </Card>
  );
}

export function Engines({ description }: RunView): VNode | null {
  return <TableCard title="Engines" rows={byPlayer(description.engines, 0)} align="nLlrrrR" />;
}
