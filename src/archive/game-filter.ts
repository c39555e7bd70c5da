// Reading a `GameFilter` from flags, a web address or a library call, and finding the players that it names.

import * as z from "zod";
import { displayNames } from "../engines/player.js";
import { TERMINATIONS } from "../game/ending.js";
import { unknownName } from "../input/suggestions.js";
import { expected, oneOf, text, truth } from "../input/values.js";
import type { GameFilter } from "../store/games.js";
import { playersIn } from "../store/players.js";
import type { Run } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";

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

/** A new filter is a field of `GameFilter`, a line here, and a condition in `gamesOf`. */
export const FILTER_SETTINGS = {
  engine: oneOrMore(text).optional(),
  result: oneOrMore(oneOf("result", RESULTS)).optional(),
  termination: oneOrMore(termination).optional(),
  forfeits: truth.optional(),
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
    const rows = [...everyone].filter(
      ([id, { name }]) => name === wanted || names.get(id) === wanted,
    );
    if (rows.length === 0) throw new InputError(unknownName("player", wanted, [...names.values()]));
    return rows.map(([id]) => id);
  });
  return { names, players };
}
