// Shared code for events that are played in rounds. A round begins when the previous one is over.

import type { PlaySettings } from "../../store/settings.js";
import { TOURNAMENT_ENGINES, type Format, type Pairing, type Tallies } from "../format.js";

/** The indexes of two engines that play each other. In a single game, the first has White. */
export type Board = Pick<Pairing, "first" | "second">;

export function boardsFor(seats: number): number {
  return Math.floor(seats / 2);
}

export function pairingsOfRound(seats: number, round: number, boards: readonly Board[]): Pairing[] {
  const firstNumber = round * boardsFor(seats);
  return boards.map((board, index) => ({ number: firstNumber + index, round, ...board }));
}

/** Returns the index of the first unfinished round, or of the last round if all are finished. */
export function currentRound(
  { rounds = 0, pairs }: PlaySettings,
  seats: number,
  tallies: Tallies,
): number {
  const isOver = (pairing: number): boolean => {
    const tally = tallies.get(pairing);
    return tally !== undefined && (tally.closed !== null || tally.pairs >= pairs);
  };
  let firstOpen = 0;
  while (isOver(firstOpen)) firstOpen++;
  return Math.min(Math.floor(firstOpen / boardsFor(seats)), rounds - 1);
}

export const ROUND_BY_ROUND = {
  command: "tournament",
  engines: TOURNAMENT_ENGINES,
  refusesSprt:
    "an event of rounds is decided by points, not by an SPRT; set its length with rounds",
  refusesExtension: "an event of rounds cannot be extended: all its meetings are equally long",
  ownSettings: ({ single = false }) => ({ single }),
  totalPairings: ({ rounds = 0 }, seats) => rounds * boardsFor(seats),
  roundOf: (pairing, seats) => Math.floor(pairing / boardsFor(seats)),
  // A broken engine only loses its own games, and does not stop the event.
  maxFaultRate: 100,
  merits: [({ points }) => points],
} as const satisfies Partial<Format>;
