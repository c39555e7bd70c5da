// Summarises a book from an evenly spaced sample of its openings.

import { quantile } from "simple-statistics";
import type { Book } from "../../openings/book.js";
import { parseOpening } from "../../openings/opening.js";
import { leadsAfter, type Judge } from "./leads.js";

export interface Spread {
  readonly least: number;
  readonly median: number;
  readonly most: number;
}

export interface Survey {
  /** The number of openings from which the other figures are computed. */
  readonly sampled: number;
  readonly whiteToMove: number;
  readonly plies: Spread;
  readonly pieces: Spread;
  /** The absolute value of the engine's score at the end of an opening. */
  readonly lead: Spread;
}

const SAMPLE = 300;

function spreadOf(values: number[]): Spread {
  return { least: Math.min(...values), median: quantile(values, 0.5), most: Math.max(...values) };
}

export async function surveyBook(book: Book, judge: Judge): Promise<Survey> {
  const sampled = Math.min(SAMPLE, book.size);
  const openings = Array.from({ length: sampled }, (_, index) =>
    book.opening(Math.floor((index * book.size) / sampled)),
  );
  const games = openings.map((opening) => parseOpening(opening, judge.variant));
  const leads = await leadsAfter(openings, judge);
  return {
    sampled,
    whiteToMove: games.filter(({ position }) => position.turn === "white").length,
    plies: spreadOf(games.map(({ moves }) => moves.length)),
    pieces: spreadOf(games.map(({ position }) => position.pieces)),
    lead: spreadOf([...leads.values()]),
  };
}
