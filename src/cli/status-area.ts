import type { Tone } from "../results/wording/tone.js";
import { paint } from "./text/paint.js";
import { printable } from "./text/printable.js";
import { widthOf } from "./text/width.js";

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

/** Shows progress on standard error: redrawn on a terminal, or as occasional lines in a log. */
export class StatusArea {
  readonly live = process.stderr.isTTY && process.env["TERM"] !== "dumb";
  private linesShown = 0;
  private dueMs = performance.now() + (this.live ? 0 : FIRST_LINE_MS);

  /** `describe` is called only when its lines will be shown. */
  update(describe: () => readonly string[]): void {
    const startMs = performance.now();
    if (startMs < this.dueMs) return;
    const lines = describe();
    const pauseMs = PAUSE_PER_COST * (performance.now() - startMs);
    this.dueMs = startMs + Math.max(this.live ? REDRAW_MS : LINE_EVERY_MS, pauseMs);
    if (!this.live) return this.say(lines.join("; "));

    // Cut the text to the window, because a line that wraps or scrolls away cannot be erased.
    const { columns, rows } = process.stderr;
    const fitted = lines
      .slice(0, (rows || 24) - 1)
      .map((line) => cut(printable(line), (columns || 80) - 1));
    process.stderr.write(`${this.eraser()}${fitted.join("\n")}\n`);
    this.linesShown = fitted.length;
  }

  /** Prints a permanent line, which the next progress update does not erase. */
  say(line: string, tone: Tone = "plain"): void {
    process.stderr.write(`${this.eraser()}${paint(line, tone, process.stderr)}\n`);
  }

  warn(message: string): void {
    this.say(`warning: ${message}`, "caution");
  }

  error(message: string): void {
    for (const line of `damarena: ${message}`.split("\n")) this.say(line, "bad");
  }

  clear(): void {
    process.stderr.write(this.eraser());
  }

  private eraser(): string {
    const lines = this.linesShown;
    this.linesShown = 0;
    return lines === 0 ? "" : `\r\x1b[${lines}A\x1b[J`;
  }
}
