import { stringify } from "csv-stringify/sync";

/**
 * Puts an apostrophe before text that a spreadsheet would run as a formula. Numbers are not passed
 * to this function, so a negative number gets no apostrophe.
 */
function asText(value: string): string {
  return /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
}

/** Returns CSV with a header and one line for each row. Numbers are rounded to two decimals. */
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
