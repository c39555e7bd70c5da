// Plays a tuned engine against the untuned engine, on openings that the tuning did not use.

import { setting } from "../input/setting.js";
import { truth } from "../input/values.js";
import { Book } from "../openings/book.js";
import type { FoundBook } from "../openings/find-book.js";
import { openingOf } from "../openings/opening.js";
import type { Verification } from "../results/job-results.js";
import type { Report } from "../results/report.js";
import { gamesOf } from "../store/games.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";

export const VERIFY = setting(truth, {
  about:
    "test the tuned engine against the original with an SPRT, on openings that the tuning did not use",
  default: false,
});

export const VERIFY_BOUNDS = { elo0: 0, elo1: 10 } as const;

function pliesOf(opening: string): number {
  return opening.replace(/^\[.*\] /, "").split(" ").length - 1;
}

export function unseenOpenings(store: Store, runs: readonly number[], found: FoundBook): FoundBook {
  const left = new Set(found.book);
  const lengths = [...new Set([...left].map(pliesOf))];
  for (const run of runs) {
    for (const { fen, moves } of gamesOf(store, run, { uncounted: true })) {
      for (const plies of lengths) left.delete(openingOf(fen, moves.split(" ", plies)));
    }
  }
  if (left.size === 0)
    throw new InputError(
      `the tuning has used every opening of ${found.name}; verify with another book`,
    );
  return { ...found, name: `${found.name} less the tuning's openings`, book: Book.of([...left]) };
}

export function verdictOn(match: Report): Verification {
  return { keep: match.outcome === "passed", match };
}
