import type { Tone, TonedText } from "../../results/wording/tone.js";
import { paint, printable } from "./line.js";
import widthOf from "./width.js";

export type Cell = string | TonedText;
export type Rows = readonly (readonly Cell[])[];

function textOf(cell: Cell): string {
  return printable(typeof cell === "string" ? cell : cell.text);
}

/** Colours the row's last cell, which holds the verdict. */
export function endingIn(row: readonly string[], tone: Tone): Cell[] {
  return row.map((text, column) => (column === row.length - 1 ? { text, tone } : text));
}

/**
 * Formats a table. `alignment` has `l` (left) or `r` (right) for each column. Its last letter also
 * applies to all further columns.
 */
export function columns(rows: Rows, alignment: string): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(textOf(cell)));
    }
  }
  const padded = (cell: Cell, column: number): string => {
    const padding = " ".repeat((widths[column] ?? 0) - widthOf(textOf(cell)));
    const text = typeof cell === "string" ? textOf(cell) : paint(cell.text, cell.tone);
    return (alignment[column] ?? alignment.at(-1)) === "r" ? padding + text : text + padding;
  };
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}

/** Joins groups of lines, with a blank line between groups. Empty groups are skipped. */
export function blocks(...groups: readonly (readonly string[])[]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

export function paragraph(text: string, tone: Tone = "plain"): string[] {
  // Hide the spaces in a suggested command, so that it stays on one line and can be copied.
  const joined = printable(text).replace(/"damarena .*"/, (hint) => hint.replaceAll(" ", "\0"));
  const lines = joined.match(/\S.{0,87}(?= |$)|\S+/g) ?? [];
  return lines.map((line) => paint(line.replaceAll("\0", " "), tone));
}
