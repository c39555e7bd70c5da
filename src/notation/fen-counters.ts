// Writes the counters at the end of a FEN. The replay has no kernel, so this file counts from FENs
// and moves alone. A test compares its counts with the kernel's draw rules.

import { opposite, type ByColour, type Colour } from "../rules/colour.js";
import type { Counters, KingRun } from "../rules/kernel.js";
import type { Move } from "../rules/move.js";
import { rulesOf, type Variant } from "../rules/variant.js";

/** The highest draw counter that lidraughts accepts. Every draw rule applies at a lower count. */
export const MAX_DRAW_PLIES = 100;

function makeKingRun(run: KingRun | undefined): string {
  return run === undefined ? "+0" : `+${run.moves}${String(run.square).padStart(2, "0")}`;
}

export function makeCounters({ drawPlies, runs }: Counters, variant: Variant): string {
  const frisian = rulesOf(variant) === "frisian";
  const kingRuns = frisian ? `:${makeKingRun(runs.black)}${makeKingRun(runs.white)}` : "";
  return `:H${Math.min(drawPlies, MAX_DRAW_PLIES)}:F1${kingRuns}`;
}

function kingRunIn(text = "0"): KingRun | undefined {
  return text === "0" ? undefined : { moves: Number(text[0]), square: Number(text.slice(1)) };
}

interface Side {
  readonly kings: readonly number[];
  readonly men: number;
}

function sidesIn(fen: string): ByColour<Side> {
  const [, white = "", black = ""] = fen.split(":");
  const side = (list: string): Side => {
    const kings = [...list.matchAll(/K(\d+)/g)].map(([, square]) => Number(square));
    return { kings, men: (list.match(/\d+/g)?.length ?? 0) - kings.length };
  };
  return { white: side(white), black: side(black) };
}

/** The plies after which an ending against a lone king is drawn, such as by the 16-move rule. */
function endingLimit({ white, black }: ByColour<Side>, variant: Variant): number {
  const men = white.men + black.men;
  const pieces = men + white.kings.length + black.kings.length;
  const hasLoneKing = [white, black].some((side) => side.men === 0 && side.kings.length === 1);
  const bothHaveKings = white.kings.length > 0 && black.kings.length > 0;
  if (!hasLoneKing || !bothHaveKings || pieces > 4 || variant === "killer" || variant === "losing")
    return Infinity;
  if (rulesOf(variant) !== "frisian") return pieces === 4 ? 32 : 10;
  if (men > 0 || pieces === 4) return Infinity;
  return pieces === 3 ? 14 : 4;
}

/**
 * Returns the last FEN of a game with the counters that its moves have built up, so that a game from
 * that FEN continues under the same rules. No FEN can say which positions have been repeated.
 * `fens` has the first position as `makeStartFen` writes it, and the position after each move.
 */
export function lastFenWithCounters(
  variant: Variant,
  fens: readonly string[],
  moves: readonly Move[],
): string {
  const [start = ""] = fens;
  if (moves.length === 0) return start;
  const frisian = rulesOf(variant) === "frisian";
  const [, plies = "0", black, white] = /:H(\d+):F1(?::\+(\d+)\+(\d+))?$/.exec(start) ?? [];
  const runs = { white: kingRunIn(white), black: kingRunIn(black) };
  let turn: Colour = start.startsWith("B") ? "black" : "white";
  let sides = sidesIn(start);
  let pliesLeft = endingLimit(sides, variant) - Number(plies);
  let kingPlies = pliesLeft === Infinity ? Number(plies) : 0;

  for (const [ply, { from, to, captures }] of moves.entries()) {
    const isQuietKingMove = captures.length === 0 && sides[turn].kings.includes(from);
    sides = sidesIn(fens[ply + 1] ?? "");
    kingPlies = isQuietKingMove ? kingPlies + 1 : 0;
    pliesLeft = Math.min(pliesLeft - 1, endingLimit(sides, variant));

    const run = runs[turn];
    const counts = frisian && isQuietKingMove && sides[turn].men > 0;
    runs[turn] = counts
      ? { square: to, moves: run?.square === from ? run.moves + 1 : 1 }
      : undefined;
    turn = opposite(turn);
    if (sides[turn].men === 0 || captures.includes(runs[turn]?.square ?? 0)) runs[turn] = undefined;
  }

  const limit = endingLimit(sides, variant);
  if (frisian || variant === "losing") kingPlies = 0;
  const drawPlies = limit === Infinity ? kingPlies : limit - pliesLeft;
  const hasCounts = drawPlies > 0 || (runs.white ?? runs.black) !== undefined;
  return (fens[moves.length] ?? "") + (hasCounts ? makeCounters({ drawPlies, runs }, variant) : "");
}
