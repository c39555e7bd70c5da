// The games next to one in its run's schedule.

import type { GameKey } from "./games.js";
import type { Store } from "./store.js";

export type Neighbours = Readonly<Record<"previous" | "next", GameKey | null>>;

export function neighboursOf(store: Store, { run, pairing, number }: GameKey): Neighbours {
  const nearest = (side: "<" | ">", order: "DESC" | "ASC"): GameKey | null =>
    store
      .sql<GameKey>(
        `SELECT run, pairing, number FROM games INDEXED BY games_in_order
         WHERE run = ? AND (pairing, number) ${side} (?, ?)
         ORDER BY pairing ${order}, number ${order} LIMIT 1`,
      )
      .get(run, pairing, number) ?? null;
  return { previous: nearest("<", "DESC"), next: nearest(">", "ASC") };
}
