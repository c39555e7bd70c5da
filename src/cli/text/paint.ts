import { styleText } from "node:util";
import type { Tone } from "../../results/wording/tone.js";
import { printable } from "./printable.js";

// Each tone has a single style, because with a list of styles Node 20 ignores NO_COLOR and the
// stream's type.
const STYLES = { good: "green", caution: "yellow", bad: "red" } as const;

/** Returns one printable line, coloured if `stream` is a colour terminal. Measure and truncate it before this. */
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
