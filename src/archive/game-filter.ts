// Reads a `GameFilter` from flags, a URL or a library call, and converts it to a database query.

import * as z from "zod";
import { displayNames } from "../engines/player.js";
import { flagName, type Flag } from "../input/flag.js";
import { folded } from "../input/phrases.js";
import { setting, type Setting } from "../input/setting.js";
import { unknownName } from "../input/suggestions.js";
import { expected, oneOf, text, truth, wholeNumber } from "../input/values.js";
import { parseFen } from "../notation/fen.js";
import { playersCalled } from "../results/player-reference.js";
import type { Variant } from "../rules/variant.js";
import { placesIn } from "../store/finding/chosen-runs.js";
import type { GameFilter, GameQuery } from "../store/finding/filter.js";
import { FILTERS, NEED_ENGINE, type FilterDeclaration } from "../store/finding/game-filters.js";
import { variantsOf } from "../store/imported.js";
import { playersIn } from "../store/players.js";
import type { Run } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { at, InputError } from "../system/errors.js";
import { beginningsOf } from "./finding/beginnings.js";
import { visitsNow, visitsTo, type Indexing, type RunVisits } from "./finding/position-index.js";

/** PDN writes dates with dots, so dots are accepted as well as dashes. */
const day = text
  .transform((value) => value.replaceAll(".", "-"))
  .pipe(z.iso.date(expected("a day such as 2031-03-07")));

/** Accepts one value or a list. Errors omit the list index, as the user may have given no list. */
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

const MAX_SEARCH_LENGTH = 200;

const READERS = {
  text,
  words: text.refine(
    (words) => words.length <= MAX_SEARCH_LENGTH,
    expected(`at most ${MAX_SEARCH_LENGTH} characters`),
  ),
  count: wholeNumber(0, 1e9),
  day,
  switch: truth,
};

function schemaOf({ reads }: FilterDeclaration): z.ZodType {
  if (typeof reads === "string") return READERS[reads];
  // On a command line, a dash may stand for the space in a name.
  const withSpaces = (value: unknown): unknown =>
    reads.names.find((name) => name.replaceAll(" ", "-") === value) ?? value;
  return z.preprocess(withSpaces, oneOf(reads.kind, reads.names));
}

function settingOf(filter: FilterDeclaration): Setting<unknown> {
  const { reads, value, about, isList } = filter;
  const choices =
    typeof reads === "string" ? undefined : reads.names.map((name) => name.replaceAll(" ", "-"));
  const schema = isList ? oneOrMore(schemaOf(filter)) : schemaOf(filter);
  return setting(schema, { value, about, choices, repeated: isList && "list" });
}

/** The type after validation: a filter that accepts one value or a list always becomes a list. */
type Checked<Given> =
  Extract<Given, readonly unknown[]> extends never ? Given : Extract<Given, readonly unknown[]>;

/**
 * The filters as flags, as keys of a web address and as options of the library.
 * @internal
 */
// oxlint-disable-next-line typescript/no-unsafe-type-assertion -- `GameFilter` comes from the same table
export const FILTER_SETTINGS = Object.fromEntries(
  Object.entries(FILTERS).map(([name, filter]) => [name, settingOf(filter)]),
) as {
  [Name in keyof GameFilter]-?: z.ZodOptional<z.ZodType<Checked<Required<GameFilter>[Name]>>> &
    Flag;
};

/** @internal */
export const ALL_RUNS = { allRuns: setting(truth, { about: "use the games of every run" }) };

/** Returns each player's display name by id, and the ids of the players that match `engine`. */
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
  const [sided] =
    engine === undefined
      ? NEED_ENGINE.filter((name) => Reflect.get(filter, name) !== undefined)
      : [];
  if (sided !== undefined)
    throw new InputError(
      `--${flagName(sided)} is from one player's side; name that player with --engine`,
    );
  if (minPlies > maxPlies)
    throw new InputError(`--min-plies ${minPlies} is more than --max-plies ${maxPlies}`);
}

/**
 * Resolves all filters except the position. The position is slow to look up, so it is resolved only
 * after the other filters have been validated.
 */
function resolveNames(store: Store, runs: readonly Run[], filter: GameFilter): ResolvedFilter {
  checkCombination(filter);
  const { engine, opponent, search, opening, fen: _, ...rest } = filter;
  const { names, players } = playersNamed(store, runs, engine);
  const holding = (word: string): number[] =>
    [...names].filter(([, name]) => folded(name).includes(word)).map(([id]) => id);
  const variants = (): Variant[] => [...new Set(runs.flatMap((run) => variantsOf(store, run)))];
  const query = {
    ...rest,
    places: placesIn(runs),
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
 * Converts a filter to a query for these runs. Throws if the filter is invalid.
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
 * Like `resolveFilter`, but does not block the event loop while it builds the position index.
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
