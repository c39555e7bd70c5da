// A graph of both players' scores, depths, times or clocks over a game. A click on the graph
// shows the position at that move.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { duration } from "../../../results/wording/numbers.js";
import { COLOURS } from "../../../rules/colour.js";
import { amendQuery, useRoute } from "../browser.js";
import { clockAt, moveAt, moveNumber, moverOf, searchAt, type ShownGame } from "./cursor.js";
import { useScrub } from "./scrub.js";
import { clockText, judgementIn } from "./wording.js";

interface Scale {
  /** Maps a value to a height, from 0 at the bottom to 1 at the top. */
  readonly heightOf: (value: number) => number;
  readonly ticks: readonly (readonly [value: number, label: string])[];
}

interface Measure {
  readonly name: string;
  readonly valueAt: (game: ShownGame, ply: number) => number | null | undefined;
  readonly scaleFor: (largest: number) => Scale;
  /** Whether the values come from a review, which has one curve instead of one for each player. */
  readonly judged?: boolean;
}

/** A lead of one man is drawn at half height, so that small advantages and forced wins are both visible. */
export function scoreHeight(score: number): number {
  return 0.5 + score / (2 * (Math.abs(score) + 100));
}

const SCORE_SCALE: Scale = {
  heightOf: scoreHeight,
  ticks: [
    [100, "+1"],
    [0, "0"],
    [-100, "-1"],
  ],
};

function upTo(text: (value: number) => string): Measure["scaleFor"] {
  return (largest) => ({
    heightOf: (value) => (0.85 * value) / (largest || 1),
    ticks: [[largest, text(largest)]],
  });
}

const MEASURES: readonly Measure[] = [
  {
    name: "Score for White",
    valueAt: (game, ply) => searchAt(game, ply)?.score,
    scaleFor: () => SCORE_SCALE,
  },
  {
    name: "Review",
    valueAt: (game, ply) => game.reviewScores[ply - 1],
    judged: true,
    scaleFor: () => SCORE_SCALE,
  },
  { name: "Depth", valueAt: (game, ply) => searchAt(game, ply)?.depth, scaleFor: upTo(String) },
  {
    name: "Time",
    // An imported game may have scores and no times.
    valueAt: (game, ply) => searchAt(game, ply)?.timeMs || moveAt(game, { line: 0, ply })?.spentMs,
    scaleFor: upTo((ms) => duration(ms / 1000)),
  },
  { name: "Clock", valueAt: clockAt, scaleFor: upTo(clockText) },
];

interface Plot extends Scale, Pick<Measure, "name" | "judged"> {
  readonly points: readonly { readonly ply: number; readonly value: number }[];
}

function plotsOf(game: ShownGame): Plot[] {
  return MEASURES.flatMap(({ name, valueAt, scaleFor, judged }) => {
    const points = game.moves.flatMap((_, index) => {
      const value = valueAt(game, index + 1);
      return typeof value === "number" ? { ply: index + 1, value } : [];
    });
    const largest = points.reduce((most, { value }) => Math.max(most, value), 0);
    return points.length < 2 ? [] : { name, judged, points, ...scaleFor(largest) };
  });
}

/**
 * Splits a curve where values are missing. `stride` is the number of plies between two of its
 * points. A capture without a value does not split it, because a forced move is not searched.
 */
function stretchesOf(game: ShownGame, points: Plot["points"], stride: number): Plot["points"][] {
  const isCapture = (ply: number): boolean =>
    moveAt(game, { line: 0, ply })?.move.captures.length !== 0;
  const starts = points.flatMap(({ ply }, index) => {
    const previous = points[index - 1]?.ply;
    if (previous === undefined) return index;
    for (let skipped = previous + stride; skipped < ply; skipped += stride)
      if (!isCapture(skipped)) return index;
    return [];
  });
  return starts.map((start, index) => points.slice(start, starts[index + 1]));
}

const MAX_NUMBERS = 9;
/** The opening gets a label only if it covers at least this percentage of the width. */
const MIN_LABELLED = 11;

/** Returns the plies that get a move number on the axis. */
function numberedPlies(game: ShownGame): number[] {
  const moves = moveNumber(game, game.plies);
  const step = [1, 2, 5, 10, 20, 50].find((size) => moves / size <= MAX_NUMBERS) ?? 100;
  return game.moves
    .map((_, index) => index + 1)
    .filter((ply) => moverOf(game, ply) === "white" && moveNumber(game, ply) % step === 0);
}

interface GraphProps {
  readonly game: ShownGame;
  /** The current ply in the main line. */
  readonly ply: number;
  readonly onPick: (ply: number) => void;
}

export function Graph({ game, ply, onPick }: GraphProps): VNode | null {
  const plots = useMemo(() => plotsOf(game), [game]);
  // The choice is in the URL, so that it lasts through a reload and into the next game.
  const chosen = useRoute().query.get("graph");
  const plot = plots.find(({ name }) => name === chosen) ?? plots[0];
  const scrub = useScrub((share) => onPick(Math.round(share * game.plies)));
  if (plot === undefined) return null;

  const x = (plies: number): number => (100 * plies) / game.plies;
  const y = (value: number): number => 100 * (1 - plot.heightOf(value));
  const curves = (plot.judged === true ? ["judge"] : COLOURS).map((whose) => {
    const own = plot.points.filter(
      (point) => whose === "judge" || moverOf(game, point.ply) === whose,
    );
    return stretchesOf(game, own, whose === "judge" ? 1 : 2).map((stretch) => {
      const curve = stretch.map((point) => `${x(point.ply)},${y(point.value)}`).join(" ");
      const [start, end] = [stretch[0], stretch.at(-1)].map(
        (point) => `${x(point?.ply ?? 0)},${y(0)}`,
      );
      return (
        <g class={`curve ${whose}`}>
          <polygon points={`${start} ${curve} ${end}`} />
          {/* A single point is drawn as a line of no length, which shows as a dot. */}
          <polyline points={stretch.length === 1 ? `${curve} ${curve}` : curve} />
        </g>
      );
    });
  });
  const dots = game.moves.flatMap((_, index) => {
    const tone = judgementIn(moveAt(game, { line: 0, ply: index + 1 })?.marks ?? [])?.tone;
    const { value = 0 } = plot.points.find((point) => point.ply === index + 1) ?? {};
    if (tone === undefined) return [];
    return <circle class={tone} cx={`${x(index + 1)}%`} cy={`${y(value)}%`} r="3.5" />;
  });

  return (
    <figure class="graph">
      <figcaption>
        {plots.map(({ name }) => (
          <button aria-pressed={name === plot.name} onClick={() => amendQuery({ graph: name })}>
            {name}
          </button>
        ))}
      </figcaption>
      <svg role="img" aria-label={`${plot.name}, move by move`} {...scrub}>
        <rect class="opening" width={`${x(game.openingPlies)}%`} height="100%" />
        {x(game.openingPlies) > MIN_LABELLED && (
          <text class="book" x={`${x(game.openingPlies)}%`} y="100%" dx="-3" dy="-3">
            book
          </text>
        )}
        {plot.ticks.map(([value]) => (
          <line x2="100%" y1={`${y(value)}%`} y2={`${y(value)}%`} />
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          {curves}
        </svg>
        {plot.ticks.map(([value, label]) => (
          <text x="3" y={`${y(value)}%`} dy="-2">
            {label}
          </text>
        ))}
        {numberedPlies(game).map((at) => (
          <text class="number" x={`${x(at)}%`} y="100%" dy="11">
            {moveNumber(game, at)}
          </text>
        ))}
        {dots}
        <line class="now" x1={`${x(ply)}%`} x2={`${x(ply)}%`} y2="100%" />
      </svg>
    </figure>
  );
}
