// A gauntlet: the first engine, the candidate, plays each of the others.

import type { Competitor, Format } from "./format.js";

const CANDIDATE = 0;

/** The candidate is ranked as if it scored 50%, so only the engines that beat it rank above it. */
function shareOf({ seat, share }: Competitor): number {
  return seat === CANDIDATE ? 0.5 : share;
}

export const gauntlet: Format = {
  command: "gauntlet",
  title: ([candidate, ...opponents], list) => `gauntlet of ${candidate} vs ${list(opponents)}`,
  engines: {
    fewest: 2,
    most: Infinity,
    rule: "a gauntlet needs a candidate and at least one opponent",
  },
  pairings: (_settings, seats) =>
    Array.from({ length: seats - 1 }, (_, number) => ({
      number,
      round: 0,
      first: CANDIDATE,
      second: number + 1,
    })),
  merits: [shareOf],
};
