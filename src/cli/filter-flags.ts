import { RESULTS } from "../archive/game-filter.js";
import { REASON_NAMES, TERMINATIONS } from "../game/ending.js";
import { COLOURS } from "../rules/colour.js";
import { PAIR_OUTCOMES, PLAYER_OUTCOMES } from "../store/finding/filter.js";
import type { Flags } from "./command.js";
import { DATABASE_FLAG } from "./flags.js";

/** The flags that `FILTER_SETTINGS` reads. */
export const FILTER_FLAGS = {
  engine: {
    value: "NAME",
    repeated: "list",
    about: "only this player's games; give it again for more players",
  },
  opponent: { value: "NAME", repeated: "list", about: "only its games against this player" },
  outcome: {
    value: "KIND",
    repeated: "list",
    choices: PLAYER_OUTCOMES,
    about: "only those that it has won, drawn or lost",
  },
  colour: { value: "COLOUR", choices: COLOURS, about: "only those in which it has white or black" },
  pairOutcome: {
    value: "KIND",
    choices: PAIR_OUTCOMES,
    about: "only its pairs that ended so, such as won-lost or drawn-drawn",
  },
  search: { value: "WORDS", about: "only games with each word in a player's name" },
  pairing: { value: "N", about: "only this pairing, numbered from 0" },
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
  reason: {
    value: "REASON",
    repeated: "list",
    choices: REASON_NAMES,
    about: "only games ended by this, such as repetition or crash",
  },
  forfeits: { about: "only games lost by a crash, a hang, a bad move or on time" },
  opening: { value: "MOVES", about: 'only games that begin so, such as "32-28 19-23"' },
  fen: { value: "FEN", about: "only games that reach this position, by any moves" },
  minPlies: { value: "N", about: "only games of at least so many plies" },
  maxPlies: { value: "N", about: "only games of at most so many plies" },
  since: { value: "YYYY-MM-DD", about: "only games from this day on, in local time" },
  until: { value: "YYYY-MM-DD", about: "only games up to and including this day" },
  uncounted: { about: "also the games that reports leave out: waiting, surplus and replays" },
} satisfies Flags;

/** The part of the help for a command that filters the games of the runs in its operands. */
export const RUN_GAMES_FLAGS = {
  "Games (those of the latest run by default)": {
    allRuns: { about: "the games of every run" },
    ...FILTER_FLAGS,
    ...DATABASE_FLAG,
  },
};
