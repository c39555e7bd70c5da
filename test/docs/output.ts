// Compares the output that a page shows with the output that a command printed.

import { distance } from "fastest-levenshtein";
import { withoutFinalBlanks } from "./steps.js";

export const OMISSION = "…";
/** `damarena.js` ends each line of standard error with this. */
const STDERR_MARK = "\x1e";

/** What differs from run to run, or from machine to machine. */
const VARYING: [RegExp, string][] = [
  [/(?:~|\/tmp|\/home)\/[^\s"',;:)]*/g, "PATH"],
  [/\bdama_[\w.…-]+/g, "TOKEN"],
  [/\b\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::[\d.]+Z?)?)?|\b\d{4}\.\d\d\.\d\d\b/g, "DATE"],
  [/\b\d\d?:\d\d:\d\d\b/g, "TIME"],
  [/\b\d[\d,.]* (?:µs|ms|s|min|h|days)\b/g, "TIME"],
  [/\b\d[\d,.]*(?: M\b|(?= \w+(?:\/s\b| a second)))/g, "SPEED"],
  [/\b\d[\d,.]* [kMG]B\b/g, "SIZE"],
  [/\b(time|nps)=[\d.]+/g, "$1=TIME"],
  [/(?<=time factor of )[\d.]+/g, "SPEED"],
  [/("(?:seconds|\w+(?:Ms|Seconds?))": ?)[\d.e-]+/g, "$1TIME"],
  [/(?<!\d\.)\b[\da-f]{7,}\b/g, "HASH"],
  // The width of a column depends on the times in it.
  [/\s+/g, " "],
];

function masked(line: string): string {
  return VARYING.reduce((text, [pattern, mask]) => text.replace(pattern, mask), line).trim();
}

/**
 * A page may leave out the optional lines without an `…`. They are the blank lines at the start,
 * and whatever damarena prints on standard error that is neither a warning nor an error.
 */
function printedLines(output: string): { text: string; optional: boolean }[] {
  let started = false;
  return withoutFinalBlanks(output.split("\n")).map((line) => {
    const text = line.replaceAll(STDERR_MARK, "").trimEnd();
    const notice = line.includes(STDERR_MARK) && !/^(warning|damarena): /.test(text);
    const optional = notice || (!started && text === "");
    started ||= !optional;
    return { text, optional };
  });
}

/** From nearly 0 for lines that differ only in their numbers, to 2 for lines with nothing alike. */
function costOfChange(shown: string, printed: string): number {
  const [a, b] = [shown, printed].map((line) => line.replace(/[+-]?\d[\d,.]*/g, "0"));
  return 0.01 + (2 * distance(a, b)) / Math.max(a.length, b.length);
}

interface Edit {
  readonly cost: number;
  /** Lines of a diff, each after " ", "-" or "+". */
  readonly diff: string[];
  /** The lines that the page should have in this place. */
  readonly lines: string[];
  readonly rest?: Edit;
}

export interface Comparison {
  readonly same: boolean;
  readonly diff: string;
  /** The printed output, with the omissions of the page. */
  readonly updated: string[];
}

/** Finds the cheapest series of edits that makes the shown lines true. */
export function compareOutput(shown: string[], output: string): Comparison {
  const printed = printedLines(output);
  const [shownKeys, printedKeys] = [shown.map(masked), printed.map(({ text }) => masked(text))];
  // `row[j]` turns the shown lines from `i` on into the printed lines from `j` on.
  let below: Edit[] = [];
  for (let i = shown.length; i >= 0; i--) {
    const row: Edit[] = Array.from({ length: printed.length + 1 });
    for (let j = printed.length; j >= 0; j--) {
      const offer = (cost: number, diff: string[], lines: string[], rest?: Edit) => {
        const total = cost + (rest?.cost ?? 0);
        if (total < (row[j]?.cost ?? Infinity)) row[j] = { cost: total, diff, lines, rest };
      };
      const [old, text, optional] = [shown[i], printed[j]?.text, printed[j]?.optional];
      if (old === undefined && text === undefined) offer(0, [], []);
      if (shownKeys[i] === OMISSION) {
        offer(0, [`  ${old}`], [old], below[j]);
        if (text !== undefined) offer(0, [], [], row[j + 1]);
        continue;
      }
      if (old !== undefined && text !== undefined) {
        const same = shownKeys[i] === printedKeys[j];
        const cost = same ? 0 : costOfChange(shownKeys[i], printedKeys[j]);
        offer(cost, same ? [`  ${old}`] : [`- ${old}`, `+ ${text}`], [text], below[j + 1]);
      }
      if (old !== undefined) offer(1, [`- ${old}`], [], below[j]);
      if (optional) offer(0, [], [], row[j + 1]);
      else if (text !== undefined) offer(1, [`+ ${text}`], [text], row[j + 1]);
    }
    below = row;
  }
  const edits: Edit[] = [];
  for (let edit: Edit | undefined = below[0]; edit; edit = edit.rest) edits.push(edit);
  return {
    same: below[0].cost === 0,
    diff: edits.flatMap(({ diff }) => diff).join("\n"),
    updated: edits.flatMap(({ lines }) => lines),
  };
}
