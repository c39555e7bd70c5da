// Converts the PDN comments and glyphs of a move into a form for display.

import type { Colour } from "../../rules/colour.js";

export interface Remarks {
  /** The comment's text, without its commands. */
  readonly comment: string;
  /** The mover's clock after the move. `spentMs` is the time that the move took. */
  readonly clockMs: number | null;
  readonly spentMs: number | null;
  /** Every other command, as a name and a value. */
  readonly commands: readonly (readonly [string, string])[];
}

/**
 * Matches a command in a comment: `[%name value]`. The program Horizon writes `%name value` without
 * brackets, as the whole comment.
 */
const COMMAND = /\[%(\w+)([^[\]]*)\]|^%(\w+)([^[\]]*)$/g;
const TIME = /(?<![\w:.])([wb]?)(\d{1,6}):(\d\d?):(\d\d?(?:\.\d+)?)/gi;

/** `%clock` may give both players' times, each after the letter of its colour. */
function timeIn(value: string, mover: Colour): number | undefined {
  const [, , hours, minutes, seconds] =
    [...value.matchAll(TIME)].find(([, letter = ""]) => mover.startsWith(letter.toLowerCase())) ??
    [];
  if (seconds === undefined) return undefined;
  return Math.round(1000 * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds)));
}

export function remarksIn(comments: readonly string[], mover: Colour): Remarks {
  let clockMs: number | null = null;
  let spentMs: number | null = null;
  const commands: [string, string][] = [];
  for (const found of comments.flatMap((text) => [...text.matchAll(COMMAND)])) {
    const [name, value] = [found[1] ?? found[3] ?? "", (found[2] ?? found[4] ?? "").trim()];
    const ms = timeIn(value, mover);
    if (ms !== undefined && (name === "clk" || name === "clock")) clockMs = ms;
    else if (ms !== undefined && name === "emt") spentMs = ms;
    else commands.push([name, value]);
  }
  const prose = comments.map((text) => text.replaceAll(COMMAND, " ")).join(" ");
  return {
    comment: prose.replaceAll(/\s+/g, " ").trim(),
    clockMs,
    spentMs,
    commands,
  };
}

export interface Mark {
  /** The symbol to show, such as `?!`. */
  readonly symbol: string;
  /** The meaning in words, or empty if the mark has no standard meaning. */
  readonly meaning: string;
}

/** The marks by their NAG (numeric annotation glyph), which PDN takes from PGN. */
const MARKS: Readonly<Record<string, Mark>> = {
  $1: { symbol: "!", meaning: "good move" },
  $2: { symbol: "?", meaning: "mistake" },
  $3: { symbol: "!!", meaning: "brilliant move" },
  $4: { symbol: "??", meaning: "blunder" },
  $5: { symbol: "!?", meaning: "interesting move" },
  $6: { symbol: "?!", meaning: "dubious move" },
  $7: { symbol: "□", meaning: "forced move" },
  $10: { symbol: "=", meaning: "level position" },
  $13: { symbol: "∞", meaning: "unclear position" },
  $14: { symbol: "+=", meaning: "White is slightly better" },
  $15: { symbol: "=+", meaning: "Black is slightly better" },
  $16: { symbol: "±", meaning: "White is better" },
  $17: { symbol: "∓", meaning: "Black is better" },
  $18: { symbol: "+−", meaning: "White is winning" },
  $19: { symbol: "−+", meaning: "Black is winning" },
};

export function markOf(glyph: string): Mark {
  const known = MARKS[glyph] ?? Object.values(MARKS).find(({ symbol }) => symbol === glyph);
  return known ?? { symbol: glyph, meaning: "" };
}
