import { styleText } from "node:util";
import type { Tone } from "../../results/wording/tone.js";
import { printable } from "./printable.js";

// Use one style each. Given a list of styles, Node 20 ignores NO_COLOR and the stream's type.
const STYLES = { good: "green", caution: "yellow", bad: "red" } as const;

/** Returns one printable line, coloured if `stream` is a colour terminal. Truncate it first. */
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
