// Statistics of a book from stored games, which show the openings that separate strong engines from
// weak ones.

import type { Book } from "../../openings/book.js";
import { openingOf } from "../../openings/opening.js";
import { pointsOfFirst } from "../../results/tally.js";
import type { Variant } from "../../rules/variant.js";
import { gamesOf, type StoredGame } from "../../store/games.js";
import type { Run } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import type { Store } from "../../store/store.js";

export interface OpeningRecord {
  readonly opening: string;
  /** Game pairs in which one engine scored more points than the other. */
  decisive: number;
  /** Pairs in which both games were drawn. */
  drawn: number;
  /** Pairs in which the same colour won both games. */
  oneSided: number;
}

export interface BookRecord extends Readonly<Omit<OpeningRecord, "opening">> {
  readonly pairs: number;
  /** The openings that have been played, sorted by their number of decisive pairs, descending. */
  readonly openings: readonly OpeningRecord[];
}

export interface PlayedPair {
  readonly opening: string;
  /** The first engine's points in the two games, from 0 to 4. A win gives 2 points. */
  readonly points: number;
  /** Whether the first game of the pair was drawn. */
  readonly beganDrawn: boolean;
}

export function kindOf({ points, beganDrawn }: PlayedPair): keyof Omit<OpeningRecord, "opening"> {
  if (points !== 2) return "decisive";
  return beganDrawn ? "drawn" : "oneSided";
}

/** For each pairing of these runs, the pairs that began with an opening from the book. */
export function playedPairs(
  store: Store,
  runs: readonly Run[],
  book: Book,
  variant: Variant,
): PlayedPair[][] {
  const inBook = new Set(book);
  const pairings = new Map<string, PlayedPair[]>();
  for (const { id, settings } of runs) {
    if (!isPlayed(settings) || settings.variant !== variant) continue;
    let one: StoredGame | undefined;
    for (const other of gamesOf(store, id)) {
      if (other.number % 2 === 0) one = other;
      if (one === undefined || one === other) continue;
      const opening = openingOf(one.fen, one.moves.split(" ", one.openingPlies));
      if (!inBook.has(opening)) continue;
      const pairs = pairings.get(`${id} ${one.pairing}`) ?? [];
      pairings.set(`${id} ${one.pairing}`, pairs);
      const points = pointsOfFirst(one) + pointsOfFirst(other);
      pairs.push({ opening, points, beganDrawn: one.result === "1-1" });
    }
  }
  return [...pairings.values()];
}

export function bookRecord(pairs: readonly PlayedPair[]): BookRecord {
  const totals = { decisive: 0, drawn: 0, oneSided: 0 };
  const records = new Map<string, OpeningRecord>();
  for (const pair of pairs) {
    const { opening } = pair;
    const record = records.get(opening) ?? { opening, decisive: 0, drawn: 0, oneSided: 0 };
    records.set(opening, record);
    record[kindOf(pair)]++;
    totals[kindOf(pair)]++;
  }
  const openings = [...records.values()].toSorted((a, b) => b.decisive - a.decisive);
  return { pairs: pairs.length, ...totals, openings };
}
