import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";

export interface Line {
  readonly label: string;
  /**
   * `null` is a missing value, at which the line breaks. `undefined` is an x at which this line is
   * not sampled, although another line is.
   */
  readonly values: readonly (number | null | undefined)[];
  /** The name of a colour in the style sheet. */
  readonly colour: "accent" | "good" | "bad" | "muted";
  /** Whether the line shows a limit and not data. Such a line is thin and dashed. */
  readonly guide?: boolean;
  /** Whether to draw a dot at each value, if there is room. */
  readonly dots?: boolean;
}

interface ChartProps {
  readonly title: string;
  readonly xLabel: string;
  readonly x: readonly number[];
  /**
   * Labels for an x axis whose values are indexes. For each index, `name` is shown in the legend
   * and `tick` is shown on the axis.
   */
  readonly marks?: readonly { readonly name: string; readonly tick: string }[];
  readonly lines: readonly Line[];
  /** Shades the area between the second and the third line. */
  readonly band?: boolean;
  readonly range?: readonly [number, number];
  readonly height?: number;
}

function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

function figure(value: number | null): string {
  return value === null ? "–" : Number(value.toPrecision(5)).toLocaleString("en");
}

/** When the pointer is outside the chart, the legend shows the latest values. */
const legendValue: uPlot.Series.Value = ({ data }, value, series, index) =>
  figure(index === null ? (data[series]?.[data[0].length - 1] ?? null) : value);

/** A value between two gaps has no line, so it gets a dot even if the other values have none. */
const dotted: uPlot.Series.Points.Filter = ({ data }, series, showsAll) => {
  if (showsAll) return null;
  const sampled = [...(data[series] ?? [])].flatMap((value, index) =>
    value === undefined ? [] : { index, missing: value === null },
  );
  const isMissing = (at: number): boolean => sampled[at]?.missing ?? true;
  return sampled
    .filter(({ missing }, at) => !missing && isMissing(at - 1) && isMissing(at + 1))
    .map(({ index }) => index);
};

function optionsFor(props: { readonly current: ChartProps }, width: number): uPlot.Options {
  const { xLabel, lines, band, height = 200 } = props.current;
  const faint = { stroke: () => colour("line"), width: 1 };
  const axis = {
    stroke: () => colour("muted"),
    grid: faint,
    ticks: faint,
    font: "12px system-ui, sans-serif",
  };
  const marked = props.current.marks !== undefined;
  const markAxis: uPlot.Axis = {
    space: 90,
    values: (_, places) => places.map((x) => props.current.marks?.[x]?.tick ?? ""),
  };
  const markValue: uPlot.Series.Value = (_chart, _value, _series, index) => {
    const mark = props.current.marks?.at(index ?? -1);
    return mark === undefined ? "–" : `${mark.name}, ${mark.tick}`;
  };
  return {
    width,
    height,
    ...(marked && { padding: [10, 40, 0, 0] }),
    cursor: { drag: { x: false, y: false }, y: false },
    scales: {
      x: { time: false },
      y: {
        range: (_, min, max) =>
          props.current.range === undefined
            ? uPlot.rangeNum(min, max, 0.1, true)
            : [...props.current.range],
      },
    },
    axes: [
      {
        ...axis,
        size: 30,
        incrs: [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((power) =>
          [1, 2, 5].map((step) => step * 10 ** power),
        ),
        ...(marked && markAxis),
      },
      { ...axis, size: 56, values: (_, ticks) => ticks.map(figure) },
    ],
    series: [
      { label: xLabel, value: marked ? markValue : legendValue },
      ...lines.map((line): uPlot.Series => ({
        label: line.label,
        stroke: () => colour(line.colour),
        width: line.guide === true ? 1 : 2,
        dash: line.guide === true ? [4, 4] : [],
        points: { ...(line.dots !== true && { show: false }), filter: dotted },
        value: legendValue,
      })),
    ],
    bands: band === true ? [{ series: [3, 2], fill: () => colour("wash") }] : [],
  };
}

/** Returns the lines of an Elo with its confidence interval, for a chart with `band`. */
export function eloLines(
  points: readonly Readonly<Record<"elo" | "low" | "high", number | null>>[],
  { dots }: Pick<Line, "dots"> = {},
): Line[] {
  return [
    { label: "Elo", colour: "accent", dots, values: points.map(({ elo }) => elo) },
    { label: "low", colour: "muted", guide: true, values: points.map(({ low }) => low) },
    { label: "high", colour: "muted", guide: true, values: points.map(({ high }) => high) },
  ];
}

export function Chart(given: ChartProps): VNode {
  const props = useRef(given);
  props.current = given;
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const data = (): uPlot.AlignedData => [
    [...props.current.x],
    ...props.current.lines.map(({ values }) => [...values]),
  ];

  useEffect(() => {
    const element = box.current;
    if (element === null) return undefined;
    const chart = new uPlot(optionsFor(props, element.clientWidth), data(), element);
    plot.current = chart;
    const watcher = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: chart.height }),
    );
    watcher.observe(element);
    const theme = matchMedia("(prefers-color-scheme: dark)");
    const repaint = (): void => chart.redraw(false, true);
    theme.addEventListener("change", repaint);
    return () => {
      theme.removeEventListener("change", repaint);
      watcher.disconnect();
      chart.destroy();
    };
  }, [given.lines.map(({ label }) => label).join("\n")]);
  useEffect(() => plot.current?.setData(data()));

  return (
    <figure class="chart">
      <figcaption>{given.title}</figcaption>
      <div ref={box} />
    </figure>
  );
}
