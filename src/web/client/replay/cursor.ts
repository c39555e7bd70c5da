// A cursor identifies a position in a game with variations. The functions here move a cursor.

import type { Search } from "../../../game/searches.js";
import { opposite, type Colour } from "../../../rules/colour.js";
import type { GameView } from "../../replay/game-view.js";
import type { AnnotatedMove } from "../../replay/lines.js";
import { turnOf } from "../board/diagram.js";

export interface Cursor {
  /** The index of a line. The main line is 0. */
  readonly line: number;
  /** The plies played since the game's first position. */
  readonly ply: number;
}

type Game = Pick<GameView, "lines" | "fens">;

/** What the score sheet and the graph need of a game. */
export type ShownGame = Game &
  Pick<GameView, "moves" | "plies" | "openingPlies" | "searches" | "clocksMs" | "reviewScores">;

/** Returns the nearest position that exists. A ply before the start of a variation belongs to the parent line. */
export function settled(game: Game, { line, ply }: Cursor): Cursor {
  const found = game.lines[line];
  if (found === undefined) return line === 0 ? { line, ply: 0 } : settled(game, { line: 0, ply });
  const { parent, fork, moves } = found;
  if (parent !== null && ply <= fork) return settled(game, { line: parent, ply });
  return { line, ply: Math.max(0, Math.min(ply, fork + moves.length)) };
}

export function cursorIn(game: Game, query: URLSearchParams, usualPly: number): Cursor {
  const count = (value: unknown): number => Math.trunc(Number(value)) || 0;
  return settled(game, {
    line: count(query.get("line")),
    ply: count(query.get("ply") ?? usualPly),
  });
}

export function movesTo(game: Game, { line, ply }: Cursor): AnnotatedMove[] {
  const { parent = null, fork = 0, moves = [] } = game.lines[line] ?? {};
  const earlier = parent === null ? [] : movesTo(game, { line: parent, ply: fork });
  return [...earlier, ...moves.slice(0, ply - fork)];
}

export function moveAt({ lines }: Game, { line, ply }: Cursor): AnnotatedMove | undefined {
  return lines[line]?.moves[ply - 1 - lines[line].fork];
}

/**
 * Cycles through the alternatives to the current move. Returns the cursor of the next variation.
 * After the last variation, it returns the cursor of the original move.
 */
export function nextAlternative(game: Game, { line, ply }: Cursor): Cursor | undefined {
  const own = moveAt(game, { line, ply })?.variations[0];
  if (own !== undefined) return { line: own, ply };
  let [child, found] = [line, game.lines[line]];
  while (found !== undefined && found.parent !== null && found.fork === ply - 1) {
    const siblings = moveAt(game, { line: found.parent, ply })?.variations ?? [];
    const sibling = siblings[siblings.indexOf(child) + 1];
    if (sibling !== undefined) return { line: sibling, ply };
    [child, found] = [found.parent, game.lines[found.parent]];
  }
  return child === line ? undefined : { line: child, ply };
}

/** Returns the cursor of the move that the current variation replaces. */
export function outOf({ lines }: Game, { line }: Cursor): Cursor | undefined {
  const { parent = null, fork = 0 } = lines[line] ?? {};
  return parent === null ? undefined : { line: parent, ply: fork + 1 };
}

/** Returns the colour that plays the given ply. Plies count from 1. */
export function moverOf({ fens }: Game, ply: number): Colour {
  const first = turnOf(fens[0] ?? "");
  return ply % 2 === 1 ? first : opposite(first);
}

/** Returns the move number of a ply, as shown in the move list and in the graph. */
export function moveNumber(game: Game, ply: number): number {
  return Math.floor(ply / 2) + (ply % 2 === 1 || moverOf(game, ply) === "white" ? 1 : 0);
}

/** `12.` before White's move, and `12…` before Black's. */
export function moveLabel(game: Game, ply: number): string {
  return `${moveNumber(game, ply)}${moverOf(game, ply) === "white" ? "." : "…"}`;
}

/** Returns the search data of a ply in the main line, with the score from White's point of view. */
export function searchAt(game: ShownGame, ply: number): Search | undefined {
  const search = game.searches[ply - 1 - game.openingPlies];
  if (search?.score === undefined || moverOf(game, ply) === "white") return search;
  return { ...search, score: -search.score };
}

/** Returns the mover's remaining time after a ply of the main line. */
export function clockAt(game: ShownGame, ply: number): number | null {
  const own = game.clocksMs[ply - 1 - game.openingPlies];
  return own ?? moveAt(game, { line: 0, ply })?.clockMs ?? null;
}
