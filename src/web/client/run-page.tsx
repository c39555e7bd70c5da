import type { VNode } from "preact";
import type { SprtReport } from "../../results/report.js";
import { localTime } from "../../results/wording/numbers.js";
import { isOnlyScreened, screenRows } from "../../results/wording/screen.js";
import type { HistoryPoint, RunView } from "../run-view.js";
import { useAnswer } from "./api.js";
import { linkTo, useTitle, type Route } from "./browser.js";
import { Chart, eloLines, type Line } from "./chart.js";
import { Explanation } from "./explanation/explanation.js";
import { useChoice } from "./fields.js";
import { LinkedRun } from "./games/games-link.js";
import { Badge, Card, Facts, Loaded, TableCard } from "./parts.js";
import { Bracket } from "./run/bracket.js";
import { Overview } from "./run/overview.js";
import { PairCounts } from "./run/pair-counts.js";
import { LiveBoards } from "./run/live-boards.js";
import { Rounds, Standings } from "./run/rounds.js";
import { Summary } from "./run/summary.js";
import { CrossTable, Engines, Pairings, Ratings } from "./run/tables.js";
import { Verification } from "./run/verification.js";
import { Standing } from "./runs-page.js";
import { EVENT, SITE } from "./site.js";

function History({
  sprt,
  points,
}: {
  sprt: SprtReport | null;
  points: readonly HistoryPoint[];
}): VNode {
  const x = points.map(({ pairs }) => pairs);
  // Ignore the earliest confidence intervals when scaling the chart, because they are very wide.
  const settled = points.slice(Math.floor(points.length / 8));
  const ends = settled.flatMap(({ low, high }) => [low ?? 0, high ?? 0]);
  const range = [Math.min(0, ...ends), Math.max(0, ...ends)] as const;
  return (
    <>
      <Chart
        title="Elo, with its 95% interval"
        xLabel="pairs"
        x={x}
        lines={eloLines(points)}
        range={range}
        band
      />
      {sprt !== null && (
        <Chart
          title="LLR, between its bounds"
          xLabel="pairs"
          x={x}
          lines={[
            { label: "LLR", colour: "accent", values: points.map(({ llr }) => llr) },
            { label: "fails", colour: "bad", guide: true, values: x.map(() => sprt.lower) },
            { label: "passes", colour: "good", guide: true, values: x.map(() => sprt.upper) },
          ]}
        />
      )}
    </>
  );
}

function Development({ report, description, overviews, histories }: RunView): VNode | null {
  const options = report.pairings.map(
    ({ first, second }, index) => [String(index), `${first} vs ${second}`] as const,
  );
  const [index, choice] = useChoice("Pairing", "pairing", options);
  const [pairing, overview, points] = [report.pairings[index], overviews[index], histories[index]];
  if (pairing === undefined || overview === undefined || points === undefined) return null;
  const isOneOfSeveral = description.pairings.length > 0;
  const screen = isOneOfSeveral && pairing.screen !== null && <Facts rows={screenRows(pairing)} />;
  if (isOnlyScreened(pairing))
    return isOneOfSeveral ? (
      <Card>
        {choice}
        {screen}
      </Card>
    ) : null;
  return (
    <Card>
      {choice}
      {isOneOfSeveral && <Overview pairing={pairing} overview={overview} />}
      {screen}
      {points.length === 0 && <p class="muted">There are too few complete pairs to plot.</p>}
      <div class="charts">
        {points.length > 0 && <History sprt={pairing.sprt} points={points} />}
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

/** `written` is set only in a standalone report file, and is the date on which the file was written. */
export function RunReport({ written, ...view }: RunView & { written?: string }): VNode {
  const alone = written !== undefined;
  const cutShort = alone && view.report.status === "running";
  const { report, description: said } = view;
  const [title = "", ...conditions] = EVENT === undefined ? said.heading : [EVENT, ...said.heading];
  useTitle(EVENT === undefined ? title : "Results");
  return (
    <LinkedRun.Provider value={SITE === "file" ? undefined : report.run}>
      <h1>
        {title} {cutShort ? <Badge text="unfinished" /> : <Standing {...report} />}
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
        {!alone && view.verifies !== null && (
          <>
            {" "}
            It tests the engine that{" "}
            <a href={linkTo(["runs", view.verifies])}>run {view.verifies}</a> tuned.
          </>
        )}
        {alone &&
          ` This report was written ${localTime(written)}${cutShort ? ", before the run had ended" : ""}.`}
      </p>
      <Summary {...view} />
      <Verification {...view} />
      {!alone && report.status === "running" && <LiveBoards run={report.run} />}
      <Bracket {...view} />
      <Standings {...view} />
      <Rounds {...view} />
      <CrossTable {...view} />
      <Pairings {...view} />
      <Development {...view} />
      <Explanation {...view} />
      <Tuning {...view} />
      <TableCard title="Parameters" rows={said.parameters} align="lrrRl" />
      <Ratings {...view} />
      <TableCard title="Workers" rows={said.workers} align="lr" />
      <Engines {...view} />
    </LinkedRun.Provider>
  );
}

export function RunPage({ path: [, run = ""] }: Route): VNode {
  // Keep polling a stopped run, more slowly, because it may be resumed at any time.
  const repeatMs = ({ report }: RunView): number => (report.status === "running" ? 1000 : 5000);
  const answer = useAnswer(`runs/${encodeURIComponent(run)}`, { repeatMs });
  return <Loaded answer={answer}>{(view) => <RunReport {...view} />}</Loaded>;
}
