// Everything that a command prints on standard error: its progress, warnings and errors.

import type { Tone } from "../results/wording/tone.js";
import { paint, printable } from "./text/line.js";
import widthOf from "./text/width.js";

const REDRAW_MS = 80;
const FIRST_LINE_MS = 1000;
const LINE_EVERY_MS = 5000;
/** After a slow update, wait at least this many times as long as the update took. */
const PAUSE_PER_COST = 25;

function cut(line: string, columns: number): string {
  let kept = line;
  while (widthOf(kept) > columns) kept = kept.slice(0, Math.min(columns, kept.length - 1));
  return kept;
}

/** Whether progress is redrawn in place. Otherwise it is printed as occasional lines in a log. */
export const REDRAWS = process.stderr.isTTY && process.env["TERM"] !== "dumb";

let linesShown = 0;
let dueMs = 0;

function eraser(): string {
  const lines = linesShown;
  linesShown = 0;
  return lines === 0 ? "" : `\r\x1b[${lines}A\x1b[J`;
}

/** Replaces the progress lines. `describe` is called only when its lines will be shown. */
export function showProgress(describe: () => readonly string[]): void {
  const startMs = performance.now();
  if (startMs < dueMs) return;
  const lines = describe();
  const pauseMs = PAUSE_PER_COST * (performance.now() - startMs);
  dueMs = startMs + Math.max(REDRAWS ? REDRAW_MS : LINE_EVERY_MS, pauseMs);
  if (!REDRAWS) return say(lines.join("; "));

  // Cut the text to the window, because a line that wraps or scrolls away cannot be erased.
  const { columns, rows } = process.stderr;
  const fitted = lines
    .slice(0, (rows || 24) - 1)
    .map((line) => cut(printable(line), (columns || 80) - 1));
  process.stderr.write(`${eraser()}${fitted.join("\n")}\n`);
  linesShown = fitted.length;
}

/**
 * Erases the progress lines, and restarts the delay before the first progress line in a log.
 * `dispatch` calls this around every command, so only a command that prints by itself needs to.
 */
export function clearProgress(): void {
  process.stderr.write(eraser());
  dueMs = performance.now() + (REDRAWS ? 0 : FIRST_LINE_MS);
}

/** Prints a permanent line, which the next progress update does not erase. */
export function say(line: string, tone: Tone = "plain"): void {
  process.stderr.write(`${eraser()}${paint(line, tone, process.stderr)}\n`);
}

export function warn(message: string): void {
  say(`warning: ${message}`, "caution");
}

export function sayError(message: string): void {
  for (const line of `damarena: ${message}`.split("\n")) say(line, "bad");
}
