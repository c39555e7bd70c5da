// A Swiss event: in each round, engines with similar scores play each other, without rematches. The
// engines are seeded in the order given.

import { byePointsOf, type PlaySettings } from "../../store/settings.js";
import { InputError } from "../../system/errors.js";
import type { Format, Pairing, Tallies } from "../format.js";
import { boardsFor, currentRound, pairingsOfRound, ROUND_BY_ROUND } from "./round-by-round.js";
import { drawSwissRound } from "./swiss-draw.js";

/** Finding a winner takes as many rounds as a knockout. These extra rounds rank the others. */
const FURTHER_ROUNDS = 2;

/**
 * Returns the stored pairings. Earlier releases stored a pairing only after its first game, so the
 * last round of an old run may be incomplete.
 */
function storedPairings(seats: number, tallies: Tallies): Pairing[] {
  return [...tallies]
    .flatMap(([number, { seats: board }]) =>
      board === undefined ? [] : { number, round: Math.floor(number / boardsFor(seats)), ...board },
    )
    .toSorted((a, b) => a.number - b.number);
}

/** Pairs the current round. The result depends only on earlier rounds, so it is repeatable. */
function drawRound(settings: PlaySettings, seats: number, tallies: Tallies): Pairing[] {
  const { rounds = 0, single = false } = settings;
  const [round, boards] = [currentRound(settings, seats, tallies), boardsFor(seats)];
  const stored = storedPairings(seats, tallies);
  const earlier = Array.from({ length: round }, (_, index) =>
    stored.slice(index * boards, (index + 1) * boards),
  );
  // Start as if every round were a bye. Then replace the bye for each round that was played.
  const bye = byePointsOf(settings);
  const points = Array.from({ length: seats }, () => bye * round);
  for (const { number, first, second } of earlier.flat()) {
    const { wins = 0, draws = 0, losses = 0 } = tallies.get(number) ?? {};
    points[first] = (points[first] ?? 0) + 2 * wins + draws - bye;
    points[second] = (points[second] ?? 0) + 2 * losses + draws - bye;
  }
  return pairingsOfRound(seats, round, drawSwissRound({ rounds, single, points, earlier }));
}

export const swiss: Format = {
  ...ROUND_BY_ROUND,
  title: (names, list) => `Swiss of ${list(names)}`,
  scoresByes: true,
  roundsFor(asked, seats) {
    const opponents = seats - 1;
    if (asked === undefined)
      return Math.min(Math.ceil(Math.log2(seats)) + FURTHER_ROUNDS, opponents);
    if (asked <= opponents) return asked;
    throw new InputError(
      `rounds: each of ${seats} engines has only ${opponents} opponent${opponents === 1 ? "" : "s"}, so ${asked} Swiss rounds would need a rematch; play at most ${opponents}, or a round robin`,
    );
  },
  pairings: (_settings, seats, tallies) => storedPairings(seats, tallies),
  drawRound,
};
