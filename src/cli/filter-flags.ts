import { RESULTS } from "../archive/game-filter.js";
import { TERMINATIONS } from "../game/ending.js";
import type { Flags } from "./command.js";

/** The flags that `FILTER_SETTINGS` reads. */
export const FILTER_FLAGS = {
  engine: {
    value: "NAME",
    repeated: "list",
    about: "only this player's games; give it again for more players",
  },
  result: {
    value: "RESULT",
    repeated: "list",
    choices: RESULTS,
    about: "only 2-0, 1-1, 0-2 or *",
  },
  termination: {
    value: "KIND",
    repeated: "list",
    choices: TERMINATIONS.map((kind) => kind.replaceAll(" ", "-")),
    about: `only ${TERMINATIONS.join(", ")}`,
  },
  forfeits: { about: "only games lost by a crash, a hang, a bad move or on time" },
  since: { value: "YYYY-MM-DD", about: "only games from this day on, in local time" },
  until: { value: "YYYY-MM-DD", about: "only games up to and including this day" },
  uncounted: { about: "also the games that reports leave out: waiting, surplus and replays" },
} satisfies Flags;
