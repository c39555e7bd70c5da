// Generates candidate openings, and discards those whose scores are clearly out of range.

import type { BuiltinEngine } from "../engines/builtin/builtin-engine.js";
import { makeLineText } from "../notation/move-text.js";
import { opposite } from "../rules/colour.js";
import { Game } from "../rules/game.js";
import type { Move } from "../rules/move.js";
import { Position } from "../rules/position.js";
import type { Variant } from "../rules/variant.js";
import { makeOpening } from "./opening.js";
import { deriveSeed, drawBelow } from "./seeds.js";

export interface Recipe {
  readonly variant: Variant;
  readonly plies: number;
  /** The percentage of moves chosen at random. A shallow search chooses the others. */
  readonly randomMoves: number;
  /** A move is avoided if fewer pieces than this remain after it and any capture in reply. */
  readonly minPieces: number;
  /**
   * If this is set, the engine plays on after `plies` until at most this many pieces are left. The
   * opening is then the last position, without the moves.
   */
  readonly maxPieces?: number;
  /** The allowed range of the score's absolute value. */
  readonly minScore: number;
  readonly maxScore: number;
  readonly seed: number;
}

export interface Candidate {
  readonly opening: string;
  readonly key: string;
}

const WALKING_LIMIT = { depth: 2 };
const PLAYING_LIMIT = { nodes: 1000 };
/** A game that still has too many pieces after this many plies is given up. */
const MAX_PLIES = 400;

/** The quick first search is imprecise, so its score may be this far outside the allowed range. */
const SCREENING_SLACK = 15;

function movesKeeping(position: Position, pieces: number): readonly Move[] {
  if (pieces === 0) return position.legalMoves();
  return position.legalMoves().filter((move) => {
    const next = position.play(move);
    return next.pieces - (next.legalMoves()[0]?.captures.length ?? 0) >= pieces;
  });
}

function walk(engine: BuiltinEngine, recipe: Recipe, seed: number): Game | undefined {
  const game = new Game(Position.start(recipe.variant));
  for (let ply = 0; ply < recipe.plies; ply++) {
    const legal = movesKeeping(game.position, recipe.minPieces);
    const byChance = drawBelow(100, seed, ply, 0) < recipe.randomMoves;
    const best = byChance ? undefined : game.position.find(engine.think(game, WALKING_LIMIT).move);
    const chosen =
      legal.find((move) => move === best) ?? legal[drawBelow(legal.length, seed, ply, 1)];
    if (chosen === undefined) return undefined;
    game.play(chosen);
    if (game.outcome() !== null) return undefined;
  }
  return game;
}

function canCapture(position: Position): boolean {
  return position.legalMoves().some((move) => move.captures.length > 0);
}

/** Whether no capture is pending or threatened. */
function isQuiet(position: Position): boolean {
  const { variant, turn, white, black, kings } = position;
  const passed = Position.of({ variant, turn: opposite(turn), white, black, kings });
  return !canCapture(position) && !canCapture(passed);
}

/**
 * Plays on to the first quiet position with at most `most` pieces, and returns a new game that
 * starts there. Returns `undefined` if the game ends first, or falls below `least` pieces.
 */
function playOn(engine: BuiltinEngine, game: Game, least: number, most: number): Game | undefined {
  while (game.position.pieces > most || !isQuiet(game.position)) {
    game.play(engine.think(game, PLAYING_LIMIT).move);
    const isOver = game.outcome() !== null || game.moves.length > MAX_PLIES;
    if (isOver || game.position.pieces < least) return undefined;
  }
  // The draw counters start again, as they do for a game that is set up from a plain FEN.
  const { variant, turn, white, black, kings } = game.position;
  return new Game(Position.of({ variant, turn, white, black, kings }));
}

/**
 * Generates the candidate opening with this index. Returns `undefined` if a capture is pending, or
 * if a quick search of `screeningNodes` nodes gives a score that is out of range.
 */
export function candidate(
  engine: BuiltinEngine,
  recipe: Recipe,
  number: number,
  screeningNodes: number | undefined,
): Candidate | undefined {
  const seed = deriveSeed(recipe.seed, number);
  const begin = (): void => engine.newGame({ limit: {}, seed });
  begin();
  const { plies, minPieces, maxPieces } = recipe;
  let game = walk(engine, recipe, seed);
  if (game !== undefined && maxPieces !== undefined) {
    // Each game has its own target, so that the book covers the whole range of pieces.
    const target = minPieces + drawBelow(maxPieces - minPieces + 1, seed, plies);
    game = playOn(engine, game, minPieces, target);
  }
  if (game === undefined || game.position.legalMoves()[0]?.captures.length !== 0) return undefined;

  if (screeningNodes !== undefined) {
    begin();
    const { score, depth } = engine.analyse(game, { nodes: screeningNodes });
    const outside = Math.max(recipe.minScore - Math.abs(score), Math.abs(score) - recipe.maxScore);
    if (depth > 0 && outside > SCREENING_SLACK) return undefined;
  }
  const opening = makeOpening(game.start, makeLineText(game.start, game.moves));
  return { opening, key: game.position.key };
}
