// Converts a user's game filter into an SQL condition.

import type { GamePlace } from "../../game/game-id.js";
import { endOfDay, startOfDay } from "../../input/days.js";
import type { Result } from "../../notation/pdn-tags.js";
import { COLOURS, opposite, type ByColour, type Colour } from "../../rules/colour.js";
import {
  FILTERS,
  PLAYER_OUTCOMES,
  type FilterDeclaration,
  type GameFilter,
  type PairOutcome,
  type PlayerOutcome,
} from "./game-filters.js";

export type { GameFilter, PairOutcome, PlayerOutcome };

/** The start of a game, in the format of the `fen` and `moves` columns. */
export interface Beginning {
  readonly fen: string | null;
  readonly moves: string;
}

/** A game filter after `resolveFilter` has looked up its player names, moves and position. */
export interface GameQuery extends Omit<
  GameFilter,
  "engine" | "opponent" | "search" | "opening" | "fen"
> {
  /** `engine`, `opponent` and `search` hold player ids. */
  readonly engine?: readonly number[];
  readonly opponent?: readonly number[];
  /** For each search word, the ids of the players whose names contain it. */
  readonly search?: readonly (readonly number[])[];
  /** The opening to match. It has several entries if the variants write its moves differently. */
  readonly opening?: readonly Beginning[];
  /** For each run, the ids of the games that reach the requested position. */
  readonly fen?: ReadonlyMap<number, readonly number[]>;
  /** For some runs, the only games to select. They are selected even if they are not counted. */
  readonly places?: ReadonlyMap<number, readonly GamePlace[]>;
  /** Leaves out `searches` (each move's score, depth, nodes and time), for a faster query. */
  readonly withoutSearches?: boolean;
}

/** An SQL condition, followed by the values of its `?` placeholders. */
type Condition = readonly [sql: string, ...values: unknown[]];

const RESULT_FOR: ByColour<Record<PlayerOutcome, Result>> = {
  white: { won: "2-0", drawn: "1-1", lost: "0-2" },
  black: { won: "0-2", drawn: "1-1", lost: "2-0" },
};

const FORFEIT: Condition = ["termination NOT IN ('normal', 'adjudication')"];

function joined(operator: "AND" | "OR", parts: readonly (Condition | undefined)[]): Condition {
  const present = parts.filter((part) => part !== undefined);
  const sql = present.map(([part]) => part).join(` ${operator} `);
  return [`(${sql || "FALSE"})`, ...present.flatMap(([, ...values]) => values)];
}

function given(sql: string, value: unknown): Condition | undefined {
  return value === undefined ? undefined : [sql, value];
}

/** The unary plus stops SQLite from using an index for this column, which would lose the order of the rows. */
function among(column: string, values: unknown): Condition | undefined {
  if (values === undefined) return undefined;
  const list = JSON.stringify(Array.isArray(values) ? values : [values]);
  return [`+${column} IN (SELECT value FROM json_each(?))`, list];
}

function declaredCondition(
  { column, sql }: FilterDeclaration,
  value: unknown,
): Condition | undefined {
  if (column !== undefined) return among(column, value);
  if (sql === undefined || value === false) return undefined;
  return value === true ? [sql] : given(sql, value);
}

/**
 * Matches games whose pair has the `wanted` outcome. Games 2n and 2n + 1 form a pair, with colours
 * reversed. Imported games, recognised by their tags, are not in pairs.
 */
function inPair(side: Colour, wanted: PairOutcome): Condition {
  const results = PLAYER_OUTCOMES.flatMap((here) =>
    PLAYER_OUTCOMES.filter((there) =>
      [`${here}-${there}`, `${there}-${here}`].includes(wanted),
    ).map((there) => `${RESULT_FOR[side][here]} ${RESULT_FOR[opposite(side)][there]}`),
  );
  return [
    `tags IS NULL AND result || ' ' || (
       SELECT other.result FROM games AS other
       WHERE other.run = games.run AND other.pairing = games.pairing
         AND other.number = games.number + 1 - 2 * (games.number % 2)
     ) IN (SELECT value FROM json_each(?))`,
    JSON.stringify(results),
  ];
}

function playedAs(side: Colour, { engine, opponent, outcome, pairOutcome }: GameQuery): Condition {
  const results = outcome && [outcome].flat().map((each) => RESULT_FOR[side][each]);
  return joined("AND", [
    among(side, engine),
    among(opposite(side), opponent),
    among("result", results),
    pairOutcome && inPair(side, pairOutcome),
  ]);
}

/** The trailing space stops `31-2` from matching `31-26`. A FEN without draw counters matches any counters. */
function beginsWith({ fen, moves }: Beginning): Condition {
  return joined("AND", [
    ["(fen IS ? OR fen GLOB ? || ':H*')", fen, fen],
    moves === ""
      ? undefined
      : ["substr(moves, 1, ?) IN (?, ?)", moves.length + 1, moves, `${moves} `],
  ]);
}

/**
 * Compares a game's date with a bound. Played games have a UTC time, and imported games have a day.
 * If an imported game has only a year or a month, that whole period must satisfy the bound.
 */
function dated(operator: ">=" | "<=", day: string, moment: string): Condition {
  const tagged = operator === ">=" ? "first_day(tags)" : "last_day(tags)";
  return [`coalesce(date, ${tagged}) ${operator} iif(length(date) > 10, ?, ?)`, moment, day];
}

/** Returns the SQL after `FROM` that selects a run's matching games, with its parameter values. */
export function passingGames(run: number, query: GameQuery): Condition {
  const { engine, colour, search = [], opening, fen, termination, since, until } = query;
  // A forfeit can stop a run before its game enters the score. So a search for forfeits also
  // finds games that are stored but not part of the score.
  const everyForfeit = query.forfeits === true || termination !== undefined;
  const sides = colour === undefined ? COLOURS : [colour];
  const places = query.places?.get(run);
  const [sql, ...values] = joined("AND", [
    ["run = ?", run],
    places && [
      "(pairing, number) IN (SELECT value ->> 'pairing', value ->> 'number' FROM json_each(?))",
      JSON.stringify(places),
    ],
    among("id", fen && (fen.get(run) ?? [])),
    query.uncounted === true || places !== undefined
      ? undefined
      : joined("OR", [["standing = 'counted'"], everyForfeit ? FORFEIT : undefined]),
    engine &&
      joined(
        "OR",
        sides.map((side) => playedAs(side, query)),
      ),
    ...search.map((players) =>
      joined(
        "OR",
        COLOURS.map((side) => among(side, players)),
      ),
    ),
    ...Object.entries(FILTERS).map(([name, filter]) =>
      declaredCondition(filter, Reflect.get(query, name)),
    ),
    query.forfeits === true ? FORFEIT : undefined,
    since === undefined ? undefined : dated(">=", since, startOfDay(since)),
    until === undefined ? undefined : dated("<=", until, endOfDay(until)),
    opening && joined("OR", opening.map(beginsWith)),
  ]);
  return [`games INDEXED BY games_in_order WHERE ${sql}`, ...values];
}
