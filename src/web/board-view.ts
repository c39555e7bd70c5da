// Computes what a board shows: a game's positions and legal moves. It runs in Node and in the page.

import { REASONS } from "../game/ending.js";
import { makeFen, makeStartFen } from "../notation/fen.js";
import { makeMoveText } from "../notation/move-text.js";
import { gameFrom } from "../openings/opening.js";
import type { Game, Outcome } from "../rules/game.js";
import type { Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";
import { landingsOf, routeOf } from "../rules/route.js";
import type { Variant } from "../rules/variant.js";

export interface GameSpec {
  readonly variant: Variant;
  readonly fen: string | null;
  readonly moves: readonly string[];
}

export interface MoveView extends Move {
  readonly text: string;
  /** The squares on which the piece lands, including the last. */
  readonly route: readonly number[];
}

export interface LegalMove extends MoveView {
  /** For each jump, every square on which the piece can land, by any route of this capture. */
  readonly landings: readonly (readonly number[])[];
}

export interface BoardView {
  /** The first position, and the one after each move. */
  readonly fens: readonly string[];
  readonly moves: readonly MoveView[];
  /** The legal moves in the last position. This is empty once the game is over. */
  readonly legal: readonly LegalMove[];
  readonly outcome: (Outcome & { readonly words: string }) | null;
}

export function gameOf({ variant, fen, moves }: GameSpec): Game {
  return gameFrom(fen, moves, variant);
}

export function moveView(position: Position, move: Move): MoveView {
  const route = move.captures.length === 0 ? undefined : routeOf(position, move);
  return { ...move, text: makeMoveText(position, move), route: route ?? [move.to] };
}

function legalMove(position: Position, move: Move): LegalMove {
  const landings = move.captures.length === 0 ? [[move.to]] : landingsOf(position, move);
  return { ...moveView(position, move), landings };
}

export function boardView(game: Game): BoardView {
  let position = game.start;
  const fens = [makeStartFen(position)];
  const moves = game.moves.map((move) => {
    const view = moveView(position, move);
    position = position.play(move);
    fens.push(makeFen(position));
    return view;
  });
  const outcome = game.outcome();
  const legal =
    outcome === null ? position.legalMoves().map((move) => legalMove(position, move)) : [];
  return {
    fens,
    moves,
    legal,
    outcome: outcome && { ...outcome, words: REASONS[outcome.reason].words },
  };
}
