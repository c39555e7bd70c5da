import { MIXES, type RatedPlayer, type RatingList } from "../rating-list.js";
import { BOUNDS } from "./figures.js";
import { counted, fixed, NONE, percent, signed, whole } from "./numbers.js";

export const RATING_HEADING = ["Rank", "Player", "Elo", "Margin", "Games", "Score"];
const MOST_RUNS_NAMED = 8;

const LEFT_OUT = { "self-play": "self-play", variants: "other variants", limits: "other limits" };

function eloCell(elo: number, bound: RatedPlayer["bound"]): string {
  return bound === null ? signed(elo) : `${BOUNDS[bound]} ${signed(elo)}`;
}

function ratingRow(player: RatedPlayer, index: number): string[] {
  const { name, elo, bound, margin, reliable, games, points } = player;
  return [
    String(index + 1),
    name,
    elo === null ? NONE : eloCell(elo, bound),
    margin === null || margin === 0 ? NONE : `±${fixed(margin, 1)}${reliable ? "" : "?"}`,
    whole(games),
    percent(points, games),
  ];
}

/** The rows of each group. */
export function ratingTables({ ratings }: RatingList): string[][][] {
  const tables: string[][][] = [];
  for (const player of ratings) {
    const rows = (tables[player.group - 1] ??= []);
    rows.push(ratingRow(player, rows.length));
  }
  return tables;
}

function runsText(runs: readonly number[]): string {
  if (runs.length > MOST_RUNS_NAMED) return counted(runs.length, "run");
  return `run${runs.length === 1 ? "" : "s"} ${runs.join(", ")}`;
}

export function* ratingRemarks(list: RatingList): Generator<string> {
  const { ratings, anchor, runs, variants, limits, games, replays, leftOut } = list;
  if (ratings.length === 0) yield "There are no finished games between named players to rate.";
  else
    yield `From ${counted(games, "game")} of ${runsText(runs)}: ${[...variants, ...limits].join(", ")}.`;
  if (variants.length > 1 || limits.length > 1)
    yield "These mix games played under different conditions.";

  const several = ratings.some(({ group }) => group > 1);
  if (ratings.some(({ relativeTo }) => relativeTo === "anchor")) {
    yield `Margins are 95% margins, relative to ${anchor}${several ? ", or in other groups to their mean" : ""}.`;
  } else if (ratings.length > 0) {
    yield "Margins are 95% margins, relative to the mean.";
    if (anchor !== null) yield `${anchor} has a perfect score, and nobody to be measured by.`;
  }
  if (ratings.some(({ bound, elo }) => bound !== null && elo !== null))
    yield `A perfect score leaves only a one-sided 95% bound, "at least" or "at most", and a guess at the rank.`;
  if (several)
    yield "The groups have not taken points from each other both ways, so the gap between them is unknown.";
  if (ratings.some(({ margin, reliable }) => margin !== null && margin > 0 && !reliable)) {
    yield "A margin with a question mark rests on too few differing results to be trusted.";
  }
  if (replays > 0)
    yield `Not counted again: ${counted(replays, "game")} that an earlier run has too.`;
  for (const mix of MIXES.filter((kind) => leftOut[kind].length > 0)) {
    yield `Left out: ${LEFT_OUT[mix]} in ${runsText(leftOut[mix])}; --mix ${mix} adds them.`;
  }
  if (list.unknownRuns.length > 0)
    yield `Left out: ${runsText(list.unknownRuns)}, which only a newer damarena can read.`;
}
