import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { MoveStretch } from "../../../analysis/explain/explanation.js";
import type { ExplainedTable } from "../../../analysis/explain/wording.js";
import type { Report } from "../../../results/report.js";
import { counted } from "../../../results/wording/numbers.js";
import { PLAYER_OUTCOMES } from "../../../store/finding/game-filters.js";
import type { ExplanationView, PairingView } from "../../explanation-view.js";
import type { RunView } from "../../run-view.js";
import { ask, useLoaded } from "../api.js";
import { linkTo } from "../browser.js";
import { Chart, type Line } from "../chart.js";
import { useChoice } from "../fields.js";
import { GamesLink, LinkedRun } from "../games/games-link.js";
import { Button, Card, Progress, Table } from "../parts.js";
import { HAS_SERVER } from "../site.js";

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
          <GamesLink filter={{ ...filter, outcome }}>{count}</GamesLink>
        );
      });
      return [game, ...counts];
    }
    const moment = moments?.[index - 1];
    if (!moment || run === undefined) return [game, move, ...rest];
    const href = linkTo(["games", run, pairing, moment.number], { ply: moment.ply - 1 });
    return [game, <a href={href}>{move}</a>, ...rest];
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

function Explained({ view, report }: { view: ExplanationView; report: Report }): VNode {
  const options = view.pairings.map(({ number, title }) => [String(number), title] as const);
  const [index, choice] = useChoice("Pairing to explain", "explained", options);
  const pairing = view.pairings[index];
  // The games of an import are all stored in one pairing.
  const stored = report.settings.kind === "import" ? 0 : (pairing?.number ?? 0);
  return (
    <>
      {view.findings.length > 0 && (
        <ul class="findings">
          {view.findings.map((finding) => (
            <li>{finding.text}</li>
          ))}
        </ul>
      )}
      <p class={view.findings.length > 0 ? "muted" : undefined}>{view.remark}</p>
      {pairing !== undefined && (
        <details class="explained">
          <summary>The figures behind this</summary>
          {choice}
          {pairing.remark !== "" && <p class="muted">{pairing.remark}</p>}
          <div class="figures">
            {pairing.tables.map((table) => (
              <Figures table={table} pairing={stored} />
            ))}
            <Effort title="Depth through the game" efforts={pairing.efforts} figure="meanDepth" />
            <Effort title="Milliseconds for a move" efforts={pairing.efforts} figure="meanMoveMs" />
          </div>
        </details>
      )}
    </>
  );
}

function Asked({ report }: { report: Report }): VNode {
  const [times, setTimes] = useState(0);
  const { run, status, games } = report;
  const wanted = times > 0 || games <= MAX_UNASKED_GAMES;
  const load = (): Promise<ExplanationView> => ask(`runs/${run}/explanation`);
  const answer = useLoaded([run, status, times], wanted ? load : undefined);
  const { data } = answer;
  const behind = data === undefined ? !wanted : status === "running" && data.games < games;
  return (
    <>
      <Progress of={[answer]} />
      {data !== undefined && <Explained view={data} report={report} />}
      {behind && (
        <p>
          {data !== undefined && `This rests on ${counted(data.games, "game")}. `}
          <Button enabled={answer.waiting === undefined} onClick={() => setTimes(times + 1)}>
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
      {explanation === undefined ? (
        <Asked report={report} />
      ) : (
        <Explained view={explanation} report={report} />
      )}
    </Card>
  );
}
