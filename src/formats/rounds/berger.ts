// A round robin by the Berger tables. The engines are numbered in the order given. With an odd
// number of engines, one has a bye in each round. Each further cycle reverses the colours.

import { counted } from "../../input/phrases.js";
import { InputError } from "../../system/errors.js";
import type { Format } from "../format.js";
import { currentRound, pairingsOfRound, ROUND_BY_ROUND, type Board } from "./round-by-round.js";

function cycleLength(seats: number): number {
  return seats % 2 === 0 ? seats - 1 : seats;
}

/**
 * The circle method: all engines but the last form a circle, and each plays the engine opposite.
 * The one engine in the circle that has no opposite plays the last engine.
 */
export function bergerRound(seats: number, round: number): Board[] {
  const circle = cycleLength(seats);
  const [cycle, turn] = [Math.floor(round / circle), round % circle];
  const boards = (circle + 1) / 2;
  const axis = (turn * boards) % circle;
  return Array.from({ length: boards }, (_, board): Board => {
    const first = (axis + board) % circle;
    const second = board === 0 ? circle : (axis - board + circle) % circle;
    const reversed = (board === 0 && turn % 2 === 1) !== (cycle % 2 === 1);
    return reversed ? { first: second, second: first } : { first, second };
  }).filter(({ first, second }) => first < seats && second < seats);
}

export const berger: Format = {
  ...ROUND_BY_ROUND,
  help: "berger, a round robin played in rounds",
  title: (names, list) => `round-robin of ${list(names)}`,
  roundsFor(asked, seats) {
    const cycle = cycleLength(seats);
    if (asked === undefined || asked % cycle === 0) return asked ?? cycle;
    throw new InputError(
      `rounds: ${seats} engines all meet in ${counted(cycle, "round")}, so ${asked} would leave some meetings out; give a multiple of ${cycle}`,
    );
  },
  pairings: (settings, seats, tallies) =>
    Array.from({ length: currentRound(settings, seats, tallies) + 1 }, (_, round) =>
      pairingsOfRound(seats, round, bergerRound(seats, round)),
    ).flat(),
};
