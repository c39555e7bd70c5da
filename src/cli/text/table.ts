import type { Tone, TonedText } from "../../results/wording/tone.js";
import { paint } from "./paint.js";
import { printable } from "./printable.js";
import { widthOf } from "./width.js";

export type Cell = string | TonedText;
export type Rows = readonly (readonly Cell[])[];

function textOf(cell: Cell): string {
  return printable(typeof cell === "string" ? cell : cell.text);
}

/** Gives a tone to the row's last cell, which is where a verdict is shown. */
export function endingIn(row: readonly string[], tone: Tone): Cell[] {
  return row.map((text, column) => (column === row.length - 1 ? { text, tone } : text));
}

/** Lines with their cells in columns. `alignment` has `l` or `r` for each; the last one repeats. */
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

/** Blocks of lines with a blank line between them. Empty ones are left out. */
export function blocks(...groups: readonly (readonly string[])[]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

export function paragraph(text: string, tone: Tone = "plain"): string[] {
  // A suggested command must stay on one line to be copied, so its spaces are hidden from the
  // wrapping.
  const joined = printable(text).replace(/"damarena .*"/, (hint) => hint.replaceAll(" ", "\0"));
  const lines = joined.match(/\S.{0,87}(?= |$)|\S+/g) ?? [];
  return lines.map((line) => paint(line.replaceAll("\0", " "), tone));
}
