// What a book holds, judged on an even sample of its openings.

import { quantile } from "simple-statistics";
import type { BuiltinEngine } from "../engines/builtin/builtin-engine.js";
import type { Variant } from "../rules/variant.js";
import type { Book } from "./book.js";
import { parseOpening } from "./opening.js";

export interface Spread {
  readonly least: number;
  readonly median: number;
  readonly most: number;
}

export interface Survey {
  /** The number of openings that the other figures rest on. */
  readonly sampled: number;
  readonly whiteToMove: number;
  readonly plies: Spread;
  readonly pieces: Spread;
  /** The absolute value of the score, by a short search. */
  readonly lead: Spread;
}

const SAMPLE = 300;
const NODES = 20_000;

function spreadOf(values: number[]): Spread {
  return { least: Math.min(...values), median: quantile(values, 0.5), most: Math.max(...values) };
}

export function surveyBook(book: Book, variant: Variant, judge: BuiltinEngine): Survey {
  const sampled = Math.min(SAMPLE, book.size);
  const games = Array.from({ length: sampled }, (_, index) =>
    parseOpening(book.opening(Math.floor((index * book.size) / sampled)), variant),
  );
  const leads = games.map((game) => {
    judge.newGame({ limit: {}, seed: 0 });
    return Math.abs(judge.analyse(game, { nodes: NODES }).score);
  });
  return {
    sampled,
    whiteToMove: games.filter(({ position }) => position.turn === "white").length,
    plies: spreadOf(games.map(({ moves }) => moves.length)),
    pieces: spreadOf(games.map(({ position }) => position.pieces)),
    lead: spreadOf(leads),
  };
}
