import type { RatingList } from "../../results/rating-list.js";
import { RATING_HEADING, ratingRemarks, ratingTables } from "../../results/wording/ratings.js";
import { csvOf } from "./csv.js";
import { printable } from "./line.js";
import { blocks, columns, paragraph } from "./table.js";

function laidOut(
  list: RatingList,
  table: (rows: string[][]) => string[],
  escape: (text: string) => string,
): string {
  const groups = ratingTables(list);
  const tables = groups.flatMap((rows, index) => [
    groups.length > 1 ? [`Group ${index + 1}`] : [],
    table(rows),
  ]);
  return blocks(...tables, paragraph(escape([...ratingRemarks(list)].join(" "))));
}

function inMarkdown(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|~&!$]/g, "\\$&");
}

function markdownTable(rows: string[][]): string[] {
  const lines = [
    RATING_HEADING,
    ["--:", ":--", "--:", "--:", "--:", "--:"],
    ...rows.map((row) => row.map(inMarkdown)),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`);
}

function csv({ ratings }: RatingList): string {
  return csvOf(ratings, [
    "group",
    "name",
    "identity",
    "elo",
    "bound",
    "margin",
    "reliable",
    "games",
    "points",
  ]);
}

export const RATING_FORMATS = {
  text: (list: RatingList): string =>
    laidOut(list, (rows) => columns([RATING_HEADING, ...rows], "rlr"), printable),
  markdown: (list: RatingList): string => laidOut(list, markdownTable, inMarkdown),
  csv,
};
