import type { VNode } from "preact";
import type { PairingReport } from "../../results/report.js";
import { localTime } from "../../results/wording/numbers.js";
import type { ReportFile } from "../report-file.js";
import type { HistoryPoint, RunView } from "../run-view.js";
import { useAnswer } from "./api.js";
import { amendQuery, linkTo, useRoute, useTitle, type Route } from "./browser.js";
import { Chart, type Line } from "./chart.js";
import { Explanation } from "./explanation/explanation.js";
import { LinkedRun } from "./games/games-link.js";
import { Badge, Card, Choice, Progress } from "./parts.js";
import { Overview } from "./run/overview.js";
import { PairCounts } from "./run/pair-counts.js";
import { LiveBoards } from "./run/live-boards.js";
import { Rounds, Standings } from "./run/rounds.js";
import { Summary } from "./run/summary.js";
import { CrossTable, Engines, Pairings, Ratings, Titled } from "./run/tables.js";
import { Standing } from "./runs-page.js";
import { SITE } from "./site.js";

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
  // Ignore the earliest confidence intervals when scaling the chart, because they are very wide.
  const settled = points.slice(Math.floor(points.length / 8));
  const ends = settled.flatMap(({ low, high }) => [low ?? 0, high ?? 0]);
  const range = [Math.min(0, ...ends), Math.max(0, ...ends)] as const;
  const elo = [
    line("Elo", "accent", (point) => point.elo, false),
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

function Development({
  report: { pairings },
  description,
  overviews,
  histories,
}: RunView): VNode | null {
  const asked = Number(useRoute().query.get("pairing"));
  const chosen = asked in pairings ? asked : 0;
  const [pairing, overview, points] = [pairings[chosen], overviews[chosen], histories[chosen]];
  if (pairing === undefined || overview === undefined || points === undefined) return null;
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
      {description.pairings.length > 0 && <Overview pairing={pairing} overview={overview} />}
      {points.length === 0 && <p class="muted">There are too few complete pairs to plot.</p>}
      <div class="charts">
        {points.length > 0 && <History pairing={pairing} points={points} />}
        <PairCounts pairing={pairing} overview={overview} />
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

/** `written` is set for a standalone report file, and is the date on which it was written. */
function RunReport({ view, written }: { view: RunView; written?: string }): VNode {
  const alone = written !== undefined;
  const cutShort = alone && view.report.status === "running";
  // A standalone file has no server to ask, so it needs to contain its explanation.
  const explainable = !alone || view.explanation !== undefined;
  const { report, description: said } = view;
  const [title = "", ...conditions] = said.heading;
  useTitle(title);
  return (
    <LinkedRun.Provider value={SITE === "file" ? undefined : report.run}>
      <h1>
        {title}{" "}
        {cutShort ? (
          <Badge kind="plain">unfinished</Badge>
        ) : (
          <Standing status={report.status} outcome={report.outcome} />
        )}
      </h1>
      {conditions.map((line) => (
        <p class="conditions">{line}</p>
      ))}
      <p class="conditions">
        Started {localTime(report.started)}.
        {!alone && view.job !== null && (
          <>
            {" "}
            It is part of <a href={linkTo(["jobs", view.job])}>job {view.job}</a>.
          </>
        )}
        {alone &&
          ` This report was written ${localTime(written)}${cutShort ? ", before the run had ended" : ""}.`}
      </p>
      <Summary {...view} />
      {!alone && report.status === "running" && <LiveBoards run={report.run} />}
      <Standings {...view} />
      <Rounds {...view} />
      <CrossTable {...view} />
      <Pairings {...view} />
      <Development {...view} />
      {explainable && <Explanation report={report} written={view.explanation} />}
      <Tuning {...view} />
      <Titled title="Parameters" rows={said.parameters} align="lrrRl" />
      <Ratings {...view} />
      <Titled title="Workers" rows={said.workers} align="lr" />
      <Engines {...view} />
    </LinkedRun.Provider>
  );
}

export function ReportFilePage({ written, ...view }: ReportFile): VNode {
  return <RunReport view={view} written={written} />;
}

export function RunPage({ path: [, run = ""] }: Route): VNode {
  // Keep polling a stopped run, more slowly, because it may be resumed at any time.
  const repeatMs = ({ report }: RunView): number => (report.status === "running" ? 1000 : 5000);
  const answer = useAnswer(`runs/${encodeURIComponent(run)}`, { repeatMs });
  return (
    <>
      <Progress of={[answer]} />
      {answer.data !== undefined && <RunReport view={answer.data} />}
    </>
  );
}
