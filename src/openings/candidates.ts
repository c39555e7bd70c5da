// Making one opening whose score lies in a window.

import type { BuiltinEngine } from "../engines/builtin/builtin-engine.js";
import { makeLineText } from "../notation/move-text.js";
import { Game } from "../rules/game.js";
import { Position } from "../rules/position.js";
import type { Variant } from "../rules/variant.js";
import { makeOpening } from "./opening.js";
import { deriveSeed, drawBelow } from "./seeds.js";

export interface Recipe {
  readonly variant: Variant;
  readonly plies: number;
  /** The percentage of moves chosen at random. A shallow search chooses the others. */
  readonly randomMoves: number;
  /** The window for the absolute value of the score. */
  readonly minScore: number;
  readonly maxScore: number;
  /** The size of the search that judges a position. */
  readonly nodes: number;
  readonly seed: number;
}

export interface Candidate {
  readonly opening: string;
  /** The key of the position that it leads to. */
  readonly key: string;
}

const WALKING_LIMIT = { depth: 2 };

/** Most positions are far outside the window, which a search this many times smaller can tell. */
const SCREENING_SHARE = 50;
const SCREENING_SLACK = 15;

function walk(engine: BuiltinEngine, recipe: Recipe, seed: number): Game | undefined {
  const game = new Game(Position.start(recipe.variant));
  for (let ply = 0; ply < recipe.plies; ply++) {
    const legal = game.position.legalMoves();
    const byChance = drawBelow(100, seed, ply, 0) < recipe.randomMoves;
    const chosen = byChance ? legal[drawBelow(legal.length, seed, ply, 1)] : undefined;
    game.play(chosen ?? engine.think(game, WALKING_LIMIT).move);
    if (game.outcome() !== null) return undefined;
  }
  return game;
}

/** The opening that attempt `number` finds, if it is quiet and its score fits. */
export function candidate(
  engine: BuiltinEngine,
  recipe: Recipe,
  number: number,
): Candidate | undefined {
  const seed = deriveSeed(recipe.seed, number);
  const begin = (): void => engine.newGame({ limit: {}, seed });
  begin();
  const game = walk(engine, recipe, seed);
  if (game === undefined || game.position.legalMoves()[0]?.captures.length !== 0) return undefined;

  const fits = (nodes: number, slack: number): boolean => {
    begin();
    const lead = Math.abs(engine.analyse(game, { nodes }).score);
    return lead >= recipe.minScore - slack && lead <= recipe.maxScore + slack;
  };
  if (!fits(Math.ceil(recipe.nodes / SCREENING_SHARE), SCREENING_SLACK)) return undefined;
  if (!fits(recipe.nodes, 0)) return undefined;
  const opening = makeOpening(game.start, makeLineText(game.start, game.moves));
  return { opening, key: game.position.key };
}
