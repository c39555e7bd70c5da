// Lists the games that pass a filter, with one line for each.

import type { Reason } from "../../game/ending.js";
import { localDay } from "../../input/days.js";
import { UNKNOWN_PLAYER, type Result } from "../../notation/pdn-tags.js";
import { countGames, headersOf, type GameHeader } from "../../store/finding/found-games.js";
import type { Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import type { ResolvedFilter } from "../game-filter.js";

export interface FoundGame {
  readonly run: number;
  /**
   * `pairing` is the index of the pairing in the run's report, and `number` is the index of the
   * game in that pairing. Both start at 0.
   */
  readonly pairing: number;
  readonly number: number;
  readonly white: string;
  readonly black: string;
  readonly result: Result;
  readonly plies: number;
  /** As in PDN's Termination tag. */
  readonly termination: string | null;
  /** `null` for an imported game. */
  readonly reason: Reason | null;
  /** The date in the local time zone, as `YYYY-MM-DD`. */
  readonly date: string | null;
  /**
   * Whether reports include the game. They leave out a game pair that repeats an earlier game, that
   * came after its pairing was decided, or that waits for an earlier pair to be stored.
   */
  readonly counted: boolean;
}

export interface FoundGames {
  /** The number of games that pass the filter, regardless of the limit. */
  readonly count: number;
  /** Sorted by run, and then by the order in which the games were scheduled. */
  readonly games: readonly FoundGame[];
}

const DAY = "YYYY-MM-DD".length;
const MINUTE = "YYYY-MM-DDThh:mm".length;

/** @internal */
export function listGames(
  store: Store,
  runs: readonly Run[],
  { names, query }: ResolvedFilter,
  limit = Infinity,
): FoundGames {
  // Cache the last local date. It is slow to compute, and many games end in the same minute.
  let last = { minute: "", day: "" };
  const dayOf = (date: string | null): string | null => {
    if (date === null || date.length === DAY) return date;
    const minute = date.slice(0, MINUTE);
    if (minute !== last.minute) last = { minute, day: localDay(date) };
    return last.day;
  };
  const found = (run: number, header: GameHeader): FoundGame => {
    const [pairing, number, white, black, result, plies, termination, reason, date, standing] =
      header;
    return {
      run,
      pairing,
      number,
      white: names.get(white) ?? UNKNOWN_PLAYER,
      black: names.get(black) ?? UNKNOWN_PLAYER,
      result,
      plies,
      termination,
      reason,
      date: dayOf(date),
      counted: standing === "counted",
    };
  };

  const games: FoundGame[] = [];
  let count = 0;
  store.snapshot(() => {
    for (const { id } of runs) {
      const room = limit - games.length;
      const headers = headersOf(store, id, query, room);
      for (const header of headers) games.push(found(id, header));
      count += headers.length < room ? headers.length : countGames(store, id, query);
    }
  });
  return { count, games };
}
