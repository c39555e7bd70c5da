import { stringify } from "csv-stringify/sync";

/** A spreadsheet would run a name that starts like a formula. Numbers keep their minus signs. */
function asText(value: string): string {
  return /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
}

/** A header, and a line for each row. Numbers are rounded to two decimals. */
export function csvOf<Row extends object>(
  rows: readonly Row[],
  columns: readonly (keyof Row & string)[],
): string {
  return stringify([...rows], {
    header: true,
    eof: false,
    columns: [...columns],
    quoted_match: /[\r\n;]/,
    cast: { string: asText, boolean: String, number: (value) => String(Number(value.toFixed(2))) },
  }).replace(/\n$/, "");
}
