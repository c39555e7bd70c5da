// Prepares one line of text for a terminal: makes it safe to print, and colours it.

import { styleText } from "node:util";
import type { Tone } from "../../results/wording/tone.js";

/** Replaces control characters with spaces, so that a user's text cannot control the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

// Each tone has a single style, because with a list of styles Node 20 ignores NO_COLOR and does not
// check that the stream is a terminal.
const STYLES = { good: "green", caution: "yellow", bad: "red" } as const;

/** Returns the line, made printable, and coloured if `stream` is a colour terminal. */
export function paint(
  line: string,
  tone: Tone,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  const text = printable(line);
  // Check here, because with FORCE_COLOR Node would colour a pipe and ignore NO_COLOR.
  if (tone === "plain" || text === "" || !stream.isTTY || process.env["NO_COLOR"]) return text;
  return styleText(STYLES[tone], text, { stream });
}
