import type { VNode } from "preact";
import type { PairingReport } from "../../results/report.js";
import { localTime, whole } from "../../results/wording/numbers.js";
import type { ReportFile } from "../report-file.js";
import type { HistoryPoint, RunView } from "../run-view.js";
import { useAnswer } from "./api.js";
import { amendQuery, linkTo, useRoute, useTitle, type Route } from "./browser.js";
import { Chart, type Line } from "./chart.js";
import { Badge, Card, Choice, Facts, Progress, Table } from "./parts.js";
import { Standing } from "./runs-page.js";

const PAIR_SCORES = ["both lost", "a loss and a draw", "level", "a win and a draw", "both won"];

function PairCounts({ pentanomial }: PairingReport): VNode {
  const most = Math.max(1, ...pentanomial);
  return (
    <figure class="chart">
      <figcaption>Pairs of games</figcaption>
      <div class="bars">
        {pentanomial.flatMap((pairs, cell) => [
          <span>{PAIR_SCORES[cell]}</span>,
          <span class={`bar cell-${cell}`} style={{ width: `${(100 * pairs) / most}%` }} />,
          <span class="right">{whole(pairs)}</span>,
        ])}
      </div>
    </figure>
  );
}

function History({
  pairing: { sprt },
  points,
}: {
  pairing: PairingReport;
  points: readonly HistoryPoint[];
}): VNode {
  const x = points.map(({ pairs }) => pairs);
  const line = (
    label: string,
    colour: Line["colour"],
    valueOf: (point: HistoryPoint) => number | null,
    guide = true,
  ): Line => ({
    label,
    colour,
    guide,
    values: points.map(valueOf),
  });
  // The first intervals are so wide that they would flatten all the rest.
  const settled = points.slice(Math.floor(points.length / 8));
  const range = [
    Math.min(0, ...settled.map(({ low }) => low)),
    Math.max(0, ...settled.map(({ high }) => high)),
  ] as const;
  const elo = [
    line("Elo", "accent", (point) => (point.swept ? null : point.elo), false),
    line("low", "muted", ({ low }) => low),
    line("high", "muted", ({ high }) => high),
  ];
  return (
    <>
      <Chart
        title="Elo, with its 95% interval"
        xLabel="pairs"
        x={x}
        lines={elo}
        range={range}
        band
      />
      {sprt !== null && (
        <Chart
          title="LLR, between its bounds"
          xLabel="pairs"
          x={x}
          lines={[
            line("LLR", "accent", ({ llr }) => llr, false),
            line("fails", "bad", () => sprt.lower),
            line("passes", "good", () => sprt.upper),
          ]}
        />
      )}
    </>
  );
}

function Development({ report: { pairings }, histories }: RunView): VNode | null {
  const asked = Number(useRoute().query.get("pairing"));
  const chosen = asked in pairings ? asked : 0;
  const [pairing, points] = [pairings[chosen], histories[chosen]];
  if (pairing === undefined || points === undefined) return null;
  const options = pairings.map(
    ({ first, second }, index) => [String(index), `${first} vs ${second}`] as const,
  );
  return (
    <Card>
      {pairings.length > 1 && (
        <Choice
          label="Pairing"
          value={String(chosen)}
          options={options}
          onChange={(value) => amendQuery({ pairing: value })}
        />
      )}
      {points.length === 0 && <p class="muted">There are too few complete pairs to plot.</p>}
      <div class="charts">
        {points.length > 0 && <History pairing={pairing} points={points} />}
        <PairCounts {...pairing} />
      </div>
    </Card>
  );
}

function Tuning({ report, steps }: RunView): VNode | null {
  const x = steps.map(({ step }) => step);
  const lines = Object.keys(steps[0]?.figures ?? {}).map((label): Line => ({
    label,
    colour: label === "training" ? "muted" : "accent",
    values: steps.map(({ figures }) => figures[label] ?? null),
  }));
  if (lines.length === 0) return null;
  const charts =
    report.settings.kind === "texel" ? (
      <Chart title="Loss" xLabel="epoch" x={x} lines={lines} />
    ) : (
      lines.map((line) => (
        <Chart title={line.label} xLabel="pairs" x={x} lines={[line]} height={160} />
      ))
    );
  return (
    <Card>
      <div class="charts">{charts}</div>
    </Card>
  );
}

function Titled({
  title,
  rows,
  align,
}: {
  title: string;
  rows: readonly string[][];
  align: string;
}): VNode | null {
  return rows.length === 0 ? null : (
    <Card title={title}>
      <Table rows={rows} align={align} />
    </Card>
  );
}

/** `written` is the date of a file, which has no other page to link to and never changes. */
function RunReport({ view, written }: { view: RunView; written?: string }): VNode {
  const alone = written !== undefined;
  const cutShort = alone && view.report.status === "running";
  const { report, description: said, ratings } = view;
  const [title = "", ...conditions] = said.heading;
  useTitle(title);
  return (
    <>
      <h1>
        {title}{" "}
        {cutShort ? (
          <Badge kind="plain">unfinished</Badge>
        ) : (
          <Standing status={report.status} outcome={report.outcome} />
        )}
      </h1>
      {conditions.map((line) => (
        <p class="muted">{line}</p>
      ))}
      <p class="muted">
        Started {localTime(report.started)}.
        {!alone && view.training !== null && (
          <>
            {" "}
            It is part of a <a href={linkTo(["trainings", view.training])}>training job</a>.
          </>
        )}
        {alone &&
          ` This report was written ${localTime(written)}${cutShort ? ", before the run had ended" : ""}.`}
      </p>
      <Card>
        {said.conclusion !== "" && <p class="lead">{said.conclusion}</p>}
        <Facts rows={said.figures} />
        {[said.endings, ...said.remarks, ...view.omissions].filter(Boolean).map((remark) => (
          <p>{remark}</p>
        ))}
        {!alone && report.games + report.uncounted.waiting > 0 && (
          <p>
            <a href={linkTo(["games"], { run: report.run })}>See the games</a>
          </p>
        )}
      </Card>
      <Development {...view} />
      <Tuning {...view} />
      <Titled title="Parameters" rows={said.parameters} align="lrrRl" />
      <Titled title="Standings" rows={said.crossTable} align="rlr" />
      {ratings !== null && (
        <Card title="Ratings">
          {ratings.groups.map((rows) => (
            <Table rows={rows} align="rlr" />
          ))}
          <p class="muted">{ratings.remarks}</p>
        </Card>
      )}
      <Titled title="Pairings" rows={said.pairings} align="l" />
      <Titled title="Workers" rows={said.workers} align="lr" />
      <Titled title="Engines" rows={said.engines} align="lLlrrrR" />
    </>
  );
}

export function ReportFilePage({ written, ...view }: ReportFile): VNode {
  return <RunReport view={view} written={written} />;
}

export function RunPage({ path: [, run = ""] }: Route): VNode {
  // A run that has stopped may be resumed at any time.
  const repeatMs = ({ report }: RunView): number => (report.status === "running" ? 1000 : 5000);
  const answer = useAnswer(`runs/${encodeURIComponent(run)}`, { repeatMs });
  return (
    <>
      <Progress of={[answer]} />
      {answer.data !== undefined && <RunReport view={answer.data} />}
    </>
  );
}
