// A round robin: every engine plays every other.

import type { Format, Pairing } from "./format.js";

export const roundRobin: Format = {
  command: "tournament",
  title: (names, list) => `round-robin of ${list(names)}`,
  engines: { fewest: 2, most: Infinity, rule: "a tournament needs at least two engines" },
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
