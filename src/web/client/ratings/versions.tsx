import type { VNode } from "preact";
import { counted, localTime } from "../../../results/wording/numbers.js";
import type { EngineVersions } from "../../ratings/versions.js";
import { Chart, eloLines } from "../chart.js";
import { useChoice } from "../fields.js";
import { Card } from "../parts.js";

/**
 * Plots the Elo of each version. The versions are spaced evenly and not by date, because all
 * versions that first played in the same tournament have the same date.
 */
export function Versions({ engines }: { engines: readonly EngineVersions[] }): VNode | null {
  const options = engines.map(
    ({ engine, versions }) =>
      [engine, `${engine}: ${counted(versions.length, "version")}`] as const,
  );
  const [chosen, choice] = useChoice("Engine", "engine", options);
  if (engines[chosen] === undefined) return null;
  const { versions } = engines[chosen];
  const others = versions.filter(({ elo }) => elo === null).length;
  const rounded = (elo: number): number => Math.round(10 * elo) / 10;
  const points = versions.map(({ elo, margin }) =>
    elo === null
      ? { elo, low: null, high: null }
      : { elo: rounded(elo), low: rounded(elo - margin), high: rounded(elo + margin) },
  );
  const marks = versions.map(({ name, since }) => ({ name, tick: localTime(since).slice(0, 10) }));
  return (
    <Card title="Versions over time">
      {choice}
      <Chart
        title={`Elo of ${versions[0]?.name} to ${versions.at(-1)?.name}, with 95% intervals`}
        xLabel="version"
        x={versions.map((_, index) => index)}
        marks={marks}
        lines={eloLines(points, { dots: true })}
        band
      />
      <p class="muted">
        In the order in which they first played.{" "}
        {others > 0 &&
          `Not plotted: ${counted(others, "version")} in another group, or with only a bound.`}
      </p>
    </Card>
  );
}
