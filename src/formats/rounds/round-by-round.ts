// What the events that are played round by round have in common. A round begins when the one before
// it is over.

import type { PlaySettings } from "../../store/settings.js";
import { TOURNAMENT_ENGINES, type Format, type Pairing, type Tallies } from "../format.js";

/** Two seats. In a single game the first has White. */
export type Board = Pick<Pairing, "first" | "second">;

export function boardsFor(seats: number): number {
  return Math.floor(seats / 2);
}

/** The rounds that are over, and the one in play. `draw` gives a round's boards. */
export function roundsSoFar(
  { rounds = 0, pairs }: PlaySettings,
  seats: number,
  tallies: Tallies,
  draw: (round: number, before: readonly Pairing[]) => readonly Board[],
): Pairing[] {
  const pairings: Pairing[] = [];
  for (let round = 0; round < rounds; round++) {
    const firstNumber = round * boardsFor(seats);
    const own = Array.from({ length: boardsFor(seats) }, (_, board) =>
      tallies.get(firstNumber + board),
    );
    const over = own.every(
      (tally) => tally !== undefined && (tally.closed !== null || tally.pairs >= pairs),
    );
    const boards = over ? own.flatMap((tally) => tally?.seats ?? []) : draw(round, pairings);
    for (const [board, { first, second }] of boards.entries())
      pairings.push({ number: firstNumber + board, round, first, second });
    if (!over) break;
  }
  return pairings;
}

export const ROUND_BY_ROUND = {
  command: "tournament",
  engines: TOURNAMENT_ENGINES,
  refusesSprt:
    "an event of rounds is decided by points, not by an SPRT; set its length with rounds",
  refusesExtension: "an event of rounds cannot be extended: all its meetings are equally long",
  ownSettings: ({ single = false }) => ({ single }),
  totalPairings: ({ rounds = 0 }, seats) => rounds * boardsFor(seats),
  // One broken entrant loses its games, and the others play on.
  maxFaultRate: 100,
  merits: [({ points }) => points],
} as const satisfies Partial<Format>;
