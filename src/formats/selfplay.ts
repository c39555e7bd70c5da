import type { Format } from "./format.js";
import { onePairing } from "./match.js";

export const DEFAULT_RANDOM_PLIES = 8;

export const selfPlay: Format = {
  command: "selfplay",
  title: ([name]) => `self-play of ${name}`,
  engines: { fewest: 1, most: 1, rule: "self-play needs one engine" },
  playsItself: true,
  isTrainingData: true,
  // Self-play does not use the default book of matches. An engine that is trained on these games
  // can then be tested on openings that it has not seen.
  defaultBook: "ballot",
  refusesSprt:
    "an engine that plays itself has nothing to test; set the length with pairs or games",
  ownSettings: ({ randomPlies = DEFAULT_RANDOM_PLIES }) => ({ randomPlies }),
  pairings: onePairing,
  // A pair that repeats an earlier game is not counted, so another is played in its place.
  pairsDue: ({ pairs }, tally) => pairs + (tally?.replays ?? 0),
};
