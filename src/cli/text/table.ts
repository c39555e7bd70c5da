import { printable } from "./printable.js";
import { widthOf } from "./width.js";

export type Rows = readonly (readonly string[])[];

/** Lines with their cells in columns. `alignment` has `l` or `r` for each; the last one repeats. */
export function columns(rows: Rows, alignment: string): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
    }
  }
  const padded = (cell: string, column: number): string => {
    const padding = " ".repeat((widths[column] ?? 0) - widthOf(cell));
    return (alignment[column] ?? alignment.at(-1)) === "r" ? padding + cell : cell + padding;
  };
  return cells.map((row) => row.map(padded).join("  ").trimEnd());
}

/** Blocks of lines with a blank line between them. Empty ones are left out. */
export function blocks(...groups: readonly (readonly string[])[]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

export function paragraph(text: string): string[] {
  return printable(text).match(/\S.{0,87}(?= |$)|\S+/g) ?? [];
}
