// The progress of a tuning run: its parameter values or its losses after each step.

import type { Store } from "./store.js";

export interface Step {
  readonly step: number;
  readonly figures: Readonly<Record<string, number>>;
}

export function saveStep(store: Store, run: number, { step, figures }: Step): void {
  store.sql("INSERT INTO steps VALUES (?, ?, ?)").run(run, step, JSON.stringify(figures));
}

export function deleteSteps(store: Store, run: number): void {
  store.sql("DELETE FROM steps WHERE run = ?").run(run);
}

/** Returns at most `most` steps, evenly spaced and always including the last. */
export function stepsOf(store: Store, run: number, most = 1000): Step[] {
  return store.rows<Step>(
    "figures",
    `SELECT step, figures FROM (
       SELECT step, figures, row_number() OVER (ORDER BY step DESC) - 1 AS back, count(*) OVER () AS total
       FROM steps WHERE run = :run)
     WHERE back % ((total - 1) / CAST(:most AS INTEGER) + 1) = 0 ORDER BY step`,
    { run, most },
  );
}
