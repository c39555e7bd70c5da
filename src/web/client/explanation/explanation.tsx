import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { MoveStretch } from "../../../analysis/explain/explanation.js";
import type { ExplainedTable } from "../../../analysis/explain/wording.js";
import type { Report } from "../../../results/report.js";
import { counted } from "../../../results/wording/numbers.js";
import { PLAYER_OUTCOMES } from "../../../store/finding/game-filters.js";
import type { ExplanationView, PairingView } from "../../explanation-view.js";
import type { RunView } from "../../run-view.js";
import { ask, useLoaded } from "../api.js";
import { linkTo } from "../browser.js";
import { useEntryFlag } from "../browser/history-entry.js";
import { Chart, type Line } from "../chart.js";
import { useChoice } from "../fields.js";
import { GamesLink, LinkedRun } from "../games/games-link.js";
import { Button, Card, Progress, Table } from "../parts.js";
import { HAS_SERVER } from "../site.js";
import { Unbroken } from "../unbroken.js";
import { Findings } from "./findings.js";

/**
 * For a run with more games than this, the explanation is computed only when the user asks for it,
 * because every game must be read.
 */
const MAX_UNASKED_GAMES = 20_000;

/**
 * Shows a table whose cells link to games. `pairing` is the number under which the database stores
 * those games.
 */
function Figures({ table, pairing }: { table: ExplainedTable; pairing: number }): VNode {
  const { title, rows, align, moments, games } = table;
  const run = useContext(LinkedRun);
  const linked = rows.map(([game, move, ...rest], index) => {
    const filter = games?.[index - 1];
    // A static site cannot filter games by opening, so it has no links with that filter.
    if (filter && (filter.opening === undefined || HAS_SERVER)) {
      const counts = [move, ...rest].map((count = "", column) => {
        const outcome = PLAYER_OUTCOMES[column];
        return outcome === undefined || count === "0" ? (
          count
        ) : (
          <GamesLink filter={{ ...filter, pairing, outcome }}>{count}</GamesLink>
        );
      });
      return [game, ...counts];
    }
    const moment = moments?.[index - 1];
    if (!moment || run === undefined) return [game, move, ...rest];
    const href = linkTo(["games", run, pairing, moment.number], { ply: moment.ply - 1 });
    return [
      game,
      <a href={href}>
        <Unbroken text={move ?? ""} />
      </a>,
      ...rest,
    ];
  });
  return (
    <div>
      <h3>{title}</h3>
      <Table rows={linked} align={align} />
    </div>
  );
}

function Effort({
  title,
  efforts,
  figure,
}: Pick<PairingView, "title" | "efforts"> & { figure: keyof MoveStretch }): VNode | null {
  const lines = efforts.map(({ name, byMove }, index): Line => ({
    label: name,
    colour: index === 0 ? "accent" : "muted",
    values: byMove.map((stretch) => stretch[figure]),
  }));
  if (lines.every(({ values }) => values.every((value) => value === null))) return null;
  const x = efforts[0]?.byMove.map(({ fromMove }) => fromMove) ?? [];
  return <Chart title={title} xLabel="from move" x={x} lines={lines} height={160} />;
}

function Explained({ view }: { view: ExplanationView }): VNode {
  const options = view.pairings.map(({ number, title }) => [String(number), title] as const);
  const [index, choice] = useChoice("Pairing to explain", "explained", options);
  const pairing = view.pairings[index];
  const [open, setOpen] = useEntryFlag("figures");
  return (
    <>
      <Findings findings={view.findings} />
      <p class={view.findings.length > 0 ? "muted" : undefined}>{view.remark}</p>
      {pairing !== undefined && (
        <details
          class="explained"
          open={open}
          onToggle={(event) => setOpen(event.currentTarget.open)}
        >
          <summary>The figures behind this</summary>
          {choice}
          {pairing.remark !== "" && <p class="muted">{pairing.remark}</p>}
          <div class="figures">
            {pairing.tables.map((table) => (
              <Figures table={table} pairing={pairing.stored} />
            ))}
            <Effort title="Depth through the game" efforts={pairing.efforts} figure="meanDepth" />
            <Effort title="Milliseconds for a move" efforts={pairing.efforts} figure="meanMoveMs" />
          </div>
        </details>
      )}
    </>
  );
}

interface Fetched {
  /** Identifies the run. `games` is its number of games when the explanation was requested. */
  readonly of: string;
  readonly games: number;
  readonly view: ExplanationView;
}

/** The latest explanation. After Back it is shown at once, so that the page has its earlier height. */
let latest: Fetched | undefined;

function Asked({ report: { run, started, status, games } }: { report: Report }): VNode {
  const [asked, setAsked] = useEntryFlag("explain");
  const of = `${run} ${started}`;
  const load = async (): Promise<Fetched> => {
    if (latest?.of !== of || latest.games !== games)
      latest = { of, games, view: await ask(`runs/${run}/explanation`) };
    return latest;
  };
  // A run can be extended and finish again between two polls, so its status does not show a change.
  const version = [of, status === "running" ? null : games];
  const answer = useLoaded(version, asked || games <= MAX_UNASKED_GAMES ? load : undefined);
  const data = answer.data ?? (latest?.of === of ? latest : undefined);
  const isBehind =
    data === undefined
      ? !asked && games > MAX_UNASKED_GAMES
      : Math.max(data.games, data.view.games) < games;
  const update = (): void => {
    setAsked(true);
    answer.reload();
  };
  return (
    <>
      <Progress of={data === undefined || isBehind ? [answer] : []} />
      {data !== undefined && <Explained view={data.view} />}
      {isBehind && (
        <p>
          {data !== undefined && `This rests on ${counted(data.view.games, "game")}. `}
          <Button enabled={answer.waiting === undefined} onClick={update}>
            {data === undefined ? `Explain the ${counted(games, "game")}` : "Update"}
          </Button>
        </p>
      )}
    </>
  );
}

/** A standalone file contains its explanation. A page with a server requests the explanation. */
export function Explanation({ report, explanation }: RunView): VNode | null {
  if (report.games === 0 || (explanation === undefined && !HAS_SERVER)) return null;
  return (
    <Card title="Why games were lost">
      {explanation === undefined ? <Asked report={report} /> : <Explained view={explanation} />}
    </Card>
  );
}
