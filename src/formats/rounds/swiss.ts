// A Swiss event: in each round an engine meets another with about its own score, and none twice. The
// engines are seeded in the order given.

import { BYE_POINTS } from "../../stats/tie-breaks.js";
import type { PlaySettings } from "../../store/settings.js";
import { InputError } from "../../system/errors.js";
import type { Format, Pairing, Tallies } from "../format.js";
import { boardsFor, ROUND_BY_ROUND, roundsSoFar, type Board } from "./round-by-round.js";
import { drawSwissRound, type SwissState } from "./swiss-draw.js";

/** As many rounds as a knockout would take find a winner. These further ones sort the next places. */
const FURTHER_ROUNDS = 2;

function stateAfter(
  { rounds = 0, single = false }: PlaySettings,
  seats: number,
  tallies: Tallies,
  before: readonly Pairing[],
): SwissState {
  const boards = boardsFor(seats);
  const earlier = Array.from({ length: before.length / boards }, (_, round) =>
    before.slice(round * boards, (round + 1) * boards),
  );
  // Everyone is first given a bye in each round, and then each meeting takes its place.
  const points = Array.from({ length: seats }, () => BYE_POINTS * earlier.length);
  for (const { number, first, second } of before) {
    const { wins = 0, draws = 0, losses = 0 } = tallies.get(number) ?? {};
    points[first] = (points[first] ?? 0) + 2 * wins + draws - BYE_POINTS;
    points[second] = (points[second] ?? 0) + 2 * losses + draws - BYE_POINTS;
  }
  return { rounds, single, points, earlier };
}

/** The round in play is asked for after each game, and a large draw takes a while. */
let lastDraw: { readonly key: string; readonly boards: readonly Board[] } | undefined;

function drawn(state: SwissState): readonly Board[] {
  const key = JSON.stringify(state);
  if (lastDraw?.key !== key) lastDraw = { key, boards: drawSwissRound(state) };
  return lastDraw.boards;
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
  pairings: (settings, seats, tallies) =>
    roundsSoFar(settings, seats, tallies, (_round, before) =>
      drawn(stateAfter(settings, seats, tallies, before)),
    ),
};
