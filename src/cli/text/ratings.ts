import { stringify } from "csv-stringify/sync";
import { MIXES, type RatedPlayer, type RatingList } from "../../arena/rating-list.js";
import { counted, fixed, NONE, percent, signed, whole } from "./numbers.js";
import { printable } from "./printable.js";
import { blocks, columns, paragraph } from "./table.js";

const HEADING = ["Rank", "Player", "Elo", "Margin", "Games", "Score"];
const BOUNDS = { atLeast: "at least ", atMost: "at most " };
const MOST_RUNS_NAMED = 8;

const LEFT_OUT = { "self-play": "self-play", variants: "other variants", limits: "other limits" };

function rowOf(player: RatedPlayer, index: number): string[] {
  const { name, elo, bound, margin, reliable, games, points } = player;
  return [
    String(index + 1),
    name,
    elo === null ? NONE : `${bound === null ? "" : BOUNDS[bound]}${signed(elo)}`,
    margin === null || margin === 0 ? NONE : `±${fixed(margin, 1)}${reliable ? "" : "?"}`,
    whole(games),
    percent(points, games),
  ];
}

function runsText(runs: readonly number[]): string {
  if (runs.length > MOST_RUNS_NAMED) return counted(runs.length, "run");
  return `run${runs.length === 1 ? "" : "s"} ${runs.join(", ")}`;
}

function* remarks(list: RatingList): Generator<string> {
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
    if (anchor !== null) yield `${anchor} has a perfect score, so every gap to it is only a bound.`;
  }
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
}

function laidOut(
  list: RatingList,
  table: (rows: string[][]) => string[],
  escape: (text: string) => string,
): string {
  const groups = [...new Set(list.ratings.map(({ group }) => group))];
  const tables = groups.flatMap((number) => [
    groups.length > 1 ? [`Group ${number}`] : [],
    table(list.ratings.filter(({ group }) => group === number).map(rowOf)),
  ]);
  return blocks(...tables, paragraph(escape([...remarks(list)].join(" "))));
}

function inMarkdown(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|~&!$]/g, "\\$&");
}

function markdownTable(rows: string[][]): string[] {
  const lines = [
    HEADING,
    ["--:", ":--", "--:", "--:", "--:", "--:"],
    ...rows.map((row) => row.map(inMarkdown)),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`);
}

function csv({ ratings }: RatingList): string {
  // A spreadsheet would run a name that starts like a formula. Numbers keep their minus signs.
  const asText = (value: string): string =>
    /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return stringify([...ratings], {
    header: true,
    eof: false,
    columns: ["group", "name", "identity", "elo", "bound", "margin", "reliable", "games", "points"],
    quoted_match: /[\r\n;]/,
    cast: { string: asText, boolean: String, number: (value) => String(Number(value.toFixed(2))) },
  });
}

export const RATING_FORMATS = {
  text: (list: RatingList): string =>
    laidOut(list, (rows) => columns([HEADING, ...rows], "rlr"), printable),
  markdown: (list: RatingList): string => laidOut(list, markdownTable, inMarkdown),
  csv,
};
