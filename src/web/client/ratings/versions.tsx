import type { VNode } from "preact";
import { counted, localTime } from "../../../results/wording/numbers.js";
import type { EngineVersions } from "../../ratings/versions.js";
import { amendQuery, useRoute } from "../browser.js";
import { Chart } from "../chart.js";
import { Card, Choice } from "../parts.js";

/** Plots versions evenly and not by date, because all versions in one tournament share a date. */
export function Versions({ engines }: { engines: readonly EngineVersions[] }): VNode | null {
  const asked = useRoute().query.get("engine");
  const chosen = engines.find(({ engine }) => engine === asked) ?? engines[0];
  if (chosen === undefined) return null;
  const { engine, versions, others } = chosen;
  const line = (side: number): number[] =>
    versions.map(({ elo, margin }) => Math.round(10 * (elo + side * margin)) / 10);
  const marks = versions.map(({ name, since }) => ({ name, tick: localTime(since).slice(0, 10) }));
  return (
    <Card title="Versions over time">
      {engines.length > 1 && (
        <Choice
          label="Engine"
          value={engine}
          options={engines.map(
            (one) =>
              [one.engine, `${one.engine}: ${counted(one.versions.length, "version")}`] as const,
          )}
          onChange={(value) => amendQuery({ engine: value })}
        />
      )}
      <Chart
        title={`Elo of ${versions[0]?.name} to ${versions.at(-1)?.name}, with 95% intervals`}
        xLabel="version"
        x={versions.map((_, index) => index)}
        marks={marks}
        lines={[
          { label: "Elo", colour: "accent", dots: true, values: line(0) },
          { label: "low", colour: "muted", guide: true, values: line(-1) },
          { label: "high", colour: "muted", guide: true, values: line(1) },
        ]}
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
