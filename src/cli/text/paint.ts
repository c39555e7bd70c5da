// The one place where text gets its colour.

import { styleText } from "node:util";
import type { Tone } from "../../results/wording/tone.js";
import { printable } from "./printable.js";

// One style each: given a list of styles, Node 20 colours even where the stream or NO_COLOR forbids
// it.
const STYLES = { good: "green", caution: "yellow", bad: "red" } as const;

/** One printable line, coloured if `stream` is a terminal that wants colour. Measure and cut it first. */
export function paint(
  line: string,
  tone: Tone,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  const text = printable(line);
  // Node would let FORCE_COLOR colour a pipe, and overrule NO_COLOR.
  if (tone === "plain" || text === "" || !stream.isTTY || process.env["NO_COLOR"]) return text;
  return styleText(STYLES[tone], text, { stream });
}
