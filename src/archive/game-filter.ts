// Reading a `GameFilter` from flags, a web address or a library call, and looking up what it names.

import * as z from "zod";
import { displayNames } from "../engines/player.js";
import { REASON_NAMES, TERMINATIONS } from "../game/ending.js";
import { unknownName } from "../input/suggestions.js";
import { expected, oneOf, text, truth, wholeNumber } from "../input/values.js";
import { parseFen } from "../notation/fen.js";
import { playersCalled } from "../results/player-reference.js";
import { COLOURS } from "../rules/colour.js";
import type { Variant } from "../rules/variant.js";
import {
  PAIR_OUTCOMES,
  PLAYER_OUTCOMES,
  type GameFilter,
  type GameQuery,
} from "../store/finding/filter.js";
import { variantsOf } from "../store/imported.js";
import { playersIn } from "../store/players.js";
import type { Run } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { at, InputError } from "../system/errors.js";
import { beginningsOf } from "./finding/beginnings.js";
import { visitsNow, visitsTo, type Indexing, type RunVisits } from "./finding/position-index.js";

/** PDN writes a day with dots, so those are accepted too. */
const day = text
  .transform((value) => value.replaceAll(".", "-"))
  .pipe(z.iso.date(expected("a day such as 2031-03-07")));

const termination = text
  .transform((value): unknown => value.replaceAll("-", " "))
  .pipe(oneOf("termination", TERMINATIONS));

export const RESULTS = ["2-0", "1-1", "0-2", "*"] as const;

/** One value or a list of them. An error gives no index, since the user may have given a single value. */
function oneOrMore<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.unknown().transform((input, context) =>
    [input].flat().flatMap((value) => {
      const { success, data, error } = item.safeParse(value);
      if (success) return [data];
      context.addIssue({ code: "custom", message: error.issues[0]?.message });
      return [];
    }),
  );
}

const count = wholeNumber(0, 1e9);
const LONGEST_SEARCH = 200;

/** A new filter is a field of `GameFilter`, a line here, and a condition in `passingGames`. */
export const FILTER_SETTINGS = {
  engine: oneOrMore(text).optional(),
  opponent: oneOrMore(text).optional(),
  outcome: oneOrMore(oneOf("outcome", PLAYER_OUTCOMES)).optional(),
  colour: oneOf("colour", COLOURS).optional(),
  pairOutcome: oneOf("outcome of a pair", PAIR_OUTCOMES).optional(),
  search: text
    .refine(
      (words) => words.length <= LONGEST_SEARCH,
      expected(`at most ${LONGEST_SEARCH} characters`),
    )
    .optional(),
  pairing: count.optional(),
  result: oneOrMore(oneOf("result", RESULTS)).optional(),
  termination: oneOrMore(termination).optional(),
  reason: oneOrMore(oneOf("reason", REASON_NAMES)).optional(),
  forfeits: truth.optional(),
  opening: text.optional(),
  fen: text.optional(),
  minPlies: count.optional(),
  maxPlies: count.optional(),
  since: day.optional(),
  until: day.optional(),
  uncounted: truth.optional(),
} satisfies { [Key in keyof Required<GameFilter>]: z.ZodType<GameFilter[Key]> };

/** The name to show for each player of these runs, by id, and the ids of the players that `engine` names. */
export function playersNamed(
  store: Store,
  runs: readonly Run[],
  engine: GameFilter["engine"],
): { names: Map<number, string>; players?: number[] } {
  const everyone = playersIn(
    store,
    runs.map(({ id }) => id),
  );
  const names = displayNames(everyone);
  if (engine === undefined) return { names };
  const players = [engine].flat().flatMap((wanted) => {
    const rows = playersCalled(store, runs, everyone, wanted);
    if (rows.length === 0) throw new InputError(unknownName("player", wanted, [...names.values()]));
    return rows;
  });
  return { names, players };
}

/** @internal */
export interface ResolvedFilter {
  /** The name to show for each player of the runs, by id. */
  readonly names: ReadonlyMap<number, string>;
  readonly query: GameQuery;
}

function checkCombination(filter: GameFilter): void {
  const { engine, minPlies = 0, maxPlies = Infinity } = filter;
  const sided = (["opponent", "outcome", "colour", "pairOutcome"] as const).find(
    (key) => filter[key] !== undefined,
  );
  if (sided !== undefined && engine === undefined)
    throw new InputError(
      `--${sided.replace("Outcome", "-outcome")} is from one player's side; name that player with --engine`,
    );
  if (minPlies > maxPlies)
    throw new InputError(`--min-plies ${minPlies} is more than --max-plies ${maxPlies}`);
}

function folded(name: string): string {
  return name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** All but the position, which is slow to look up and so comes after every refusal. */
function resolveNames(store: Store, runs: readonly Run[], filter: GameFilter): ResolvedFilter {
  checkCombination(filter);
  const { engine, opponent, search, opening, fen: _, ...rest } = filter;
  const { names, players } = playersNamed(store, runs, engine);
  const holding = (word: string): number[] =>
    [...names].filter(([, name]) => folded(name).includes(word)).map(([id]) => id);
  const variants = (): Variant[] => [...new Set(runs.flatMap((run) => variantsOf(store, run)))];
  const query = {
    ...rest,
    engine: players,
    opponent: opponent === undefined ? undefined : playersNamed(store, runs, opponent).players,
    search: search === undefined ? undefined : folded(search).trim().split(/\s+/).map(holding),
    opening:
      opening === undefined ? undefined : at("opening", () => beginningsOf(opening, variants())),
  };
  return { names, query };
}

function reaching({ names, query }: ResolvedFilter, visits: RunVisits): ResolvedFilter {
  const fen = new Map([...visits].map(([run, { ids }]) => [run, ids]));
  return { names, query: { ...query, fen } };
}

/**
 * Makes a filter into a query for these runs, and refuses one that is mistaken.
 * @internal
 */
export function resolveFilter(
  store: Store,
  runs: readonly Run[],
  filter: GameFilter,
): ResolvedFilter {
  const resolved = resolveNames(store, runs, filter);
  if (filter.fen === undefined) return resolved;
  return reaching(resolved, visitsNow(store, runs, parseFen(filter.fen)));
}

/**
 * `resolveFilter` for a server, or to show progress: a position may first need the index built.
 * @internal
 */
export async function resolveFilterInTurns(
  store: Store,
  runs: readonly Run[],
  filter: GameFilter,
  indexing?: Indexing,
): Promise<ResolvedFilter> {
  const resolved = resolveNames(store, runs, filter);
  if (filter.fen === undefined) return resolved;
  return reaching(resolved, await visitsTo(store, runs, parseFen(filter.fen), indexing));
}
