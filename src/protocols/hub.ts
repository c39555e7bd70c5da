// The Hub protocol, version 2: lines of the form `command name=value name="two words" flag`.

import { squaresNamed } from "../notation/move-text.js";
import type { Move } from "../rules/move.js";
import type { Variant } from "../rules/variant.js";

export interface HubLine {
  readonly command: string;
  /** The arguments by name. A flag has the empty string as its value. */
  readonly args: ReadonlyMap<string, string>;
}

/** The names that Hub engines use for each variant. damarena's engine declares the first name. */
export const HUB_VARIANTS: Record<Variant, readonly [string, ...string[]]> = {
  international: ["normal", "international", "standard"],
  "king-priority": ["king-priority"],
  killer: ["killer"],
  breakthrough: ["bt", "breakthrough"],
  losing: ["losing", "antidraughts"],
  frisian: ["frisian"],
  frysk: ["frysk", "frisian"],
};

/** An engine that declares this parameter receives each game's random seed through it. */
export const SEED_PARAMETER = "game-seed";

const WORD = /([^\s="]+)(?:\s*=\s*(?:"([^"]*)"?|([^\s"]*)))?/g;
const MOVE = /^\d\d?(?:-\d\d?|(?:x\d\d?){2,21})$/;

/** Parses a line, and never fails. The caller ignores unknown commands and arguments. */
export function parseHubLine(text: string): HubLine {
  const args = new Map<string, string>();
  WORD.lastIndex = 0;
  const command = WORD.exec(text)?.[0];
  if (command === undefined) return { command: "", args };
  for (let word; (word = WORD.exec(text)) !== null;)
    args.set(word[1] ?? "", word[2] ?? word[3] ?? "");
  return { command, args };
}

/**
 * Whether Hub can send this value. Hub has no escapes, so a quote or a line break would end the
 * value early, and the rest could be read as a command.
 */
export function isHubValue(value: string): boolean {
  return !/["\p{Cc}]/u.test(value);
}

export function makeHubLine(
  command: string,
  args: Readonly<Record<string, string | number | boolean | undefined>> = {},
): string {
  let line = command;
  for (const [name, given] of Object.entries(args)) {
    if (given === undefined) continue;
    const value = String(given)
      .replaceAll('"', "'")
      .replace(/\p{Cc}/gu, " ");
    line += /^[^\s=]+$/.test(value) ? ` ${name}=${value}` : ` ${name}="${value}"`;
  }
  return line;
}

/** Formats a move. Unlike PDN, a Hub capture lists the captured squares, after from and to. */
export function makeHubMove({ from, to, captures }: Move): string {
  return captures.length === 0 ? `${from}-${to}` : `${from}x${to}x${captures.join("x")}`;
}

/** Parses a move without checking that it is legal. */
export function parseHubMove(text: string): Move | undefined {
  if (!MOVE.test(text)) return undefined;
  const squares = squaresNamed(text);
  const captures = squares.slice(2);
  if (captures.length > 1) captures.sort((a, b) => a - b);
  return { from: squares[0] ?? 0, to: squares[1] ?? 0, captures };
}

export function hubNumber({ args }: HubLine, name: string): number | undefined {
  const text = args.get(name);
  const value = text === undefined || text === "" ? Number.NaN : Number(text);
  return Number.isFinite(value) ? value : undefined;
}
