// Schedules the quick games with which a screen begins a pairing's SPRT. They are numbered apart
// from the pairing's full-limit games, so those are the same with and without a screen.

import { PHASES, type Phase } from "../game/phase.js";
import type { ScheduledGame } from "../game/scheduled-game.js";
import { readShippedBook, SHIPPED_BOOKS } from "../openings/find-book.js";
import { shuffled } from "../openings/order.js";
import { deriveSeed } from "../openings/seeds.js";
import { sumOver } from "../stats/counts.js";
import type { PlaySettings } from "../store/settings.js";
import type { ScreenTally, Tally } from "../store/tallies.js";
import { contentHash } from "../system/content-hash.js";
import type { Pairing } from "./format.js";
import { seatsIn } from "./schedule.js";

/** The first pairs start from the run's book, and show in which phase the engines begin to differ. */
export const PROBE_PAIRS = 32;

/** A phase is skipped if the engines first differed up to its end in at most this share of pairs. */
const SKIPPED_SHARE = 1 / 4;

/** Mixed into the seed, so that quick games and full-limit games get different random numbers. */
const QUICK_GAME = 1;

export function isScreening(settings: PlaySettings, tally: Tally | undefined): boolean {
  return settings.screen === true && (tally?.screen?.verdict ?? null) === null;
}

/** A screen leaves half of the book to the full-limit games, and is never longer than the test may be. */
export function maxScreenPairs({ book, pairs }: PlaySettings): number {
  return Math.min(Math.ceil(book.size / 2), pairs);
}

/** The number of quick pairs that can be scheduled, because their openings are known. */
export function screenPairsReady(settings: PlaySettings, screen: ScreenTally | undefined): number {
  const hasProbed = (screen?.pairs ?? 0) >= PROBE_PAIRS;
  return Math.min(maxScreenPairs(settings), hasProbed ? Infinity : PROBE_PAIRS);
}

/** The name is not enough, because a user's file may have it too, and a book may have been cut. */
function isShipped({ name, hash }: PlaySettings["book"]): boolean {
  const hasName = SHIPPED_BOOKS.some((shipped) => shipped === name);
  return hasName && contentHash(readShippedBook(name).bytes) === hash;
}

/**
 * Chooses the phase in which the quick games start after the probe, given how many of its pairs
 * first differed in each phase. A user's own book is never left, because it may have been made to
 * show the change.
 */
export function startingPhase(
  { book, variant }: PlaySettings,
  firstDifferences: Readonly<Record<Phase, number>>,
): Phase {
  const count = (phases: readonly Phase[]): number =>
    sumOver(phases, (phase) => firstDifferences[phase]);
  const matters = (_: Phase, index: number): boolean =>
    count(PHASES.slice(0, index + 1)) > SKIPPED_SHARE * count(PHASES);
  const phase = PHASES.find(matters) ?? "ending";
  return phase !== "opening" && variant === "international" && isShipped(book) ? phase : "opening";
}

function shuffledPositions(phase: Phase, seed: number): string[] {
  const positions = readShippedBook(phase);
  return Array.from(shuffled(positions.size, seed), (index) => positions.opening(index));
}

/**
 * Returns a function that schedules a quick game. The run's book is read from its far end, so the
 * full-limit games get fresh openings. The book of a later phase is used until it runs out.
 */
export function quickGames(
  { book, seed }: PlaySettings,
  openingFor: (pair: number) => string,
): (pairing: Pairing, number: number, screen: ScreenTally | undefined) => ScheduledGame {
  const shuffledBooks = new Map<Phase, string[]>();
  const positionsOf = (phase: Phase): string[] => {
    const positions = shuffledBooks.get(phase) ?? shuffledPositions(phase, seed);
    shuffledBooks.set(phase, positions);
    return positions;
  };
  return (pairing, number, screen) => {
    const pair = Math.floor(number / 2);
    const { start = "opening" } = screen ?? {};
    const keepsBook = start === "opening" || start === book.name;
    const position = keepsBook ? undefined : positionsOf(start)[pair];
    return {
      pairing: pairing.number,
      number,
      seats: seatsIn(pairing, number),
      opening: position ?? openingFor(book.size - 1 - pair),
      seed: deriveSeed(seed, pairing.number, number, QUICK_GAME),
      quick: true,
    };
  };
}
