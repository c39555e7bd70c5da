import { TOURNAMENT_ENGINES, type Format, type Pairing } from "./format.js";

export const roundRobin: Format = {
  command: "tournament",
  title: (names, list) => `round-robin of ${list(names)}`,
  engines: TOURNAMENT_ENGINES,
  pairings(_settings, seats) {
    const pairings: Pairing[] = [];
    for (let first = 0; first < seats; first++) {
      for (let second = first + 1; second < seats; second++) {
        pairings.push({ number: pairings.length, round: 0, first, second });
      }
    }
    return pairings;
  },
};
