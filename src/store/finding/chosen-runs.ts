// Reads the operands that choose games. Each is a whole run, or the id of one game.

import { parseGameId, type GamePlace } from "../../game/game-id.js";
import { InputError } from "../../system/errors.js";
import { hint } from "../../system/hints.js";
import { findGame } from "../games.js";
import { findRun, runNamed, type Run } from "../runs.js";
import type { Store } from "../store.js";

export interface ChosenRun extends Run {
  /** The games that were named by their ids. If this is absent, the whole run is chosen. */
  readonly only?: readonly GamePlace[];
}

function chosenBy(store: Store, reference: string): ChosenRun {
  const id = parseGameId(reference);
  // A run's name may look like an id, and then the run is meant.
  if (id === undefined || runNamed(store, reference) !== undefined)
    return findRun(store, reference);
  const run = findRun(store, id.run);
  const place = { pairing: id.pairing, number: id.number };
  if (findGame(store, { ...place, run: run.id }) !== undefined) return { ...run, only: [place] };
  const list = hint(["games", run.id], { db: store.file });
  throw new InputError(`no game ${reference}; ${list} lists the games of that run`);
}

/** Returns the chosen runs without duplicates, or the latest run if there are no references. */
export function chosenRuns(store: Store, references: readonly string[]): ChosenRun[] {
  if (references.length === 0) return [findRun(store)];
  const runs = new Map<number, ChosenRun>();
  for (const reference of references) {
    const run = chosenBy(store, reference);
    const { only: before } = runs.get(run.id) ?? { only: [] };
    runs.set(run.id, { ...run, only: before && run.only && [...before, ...run.only] });
  }
  return [...runs.values()];
}

/** Returns the games that were named by their ids, for `GameQuery.places`. */
export function placesIn(runs: readonly ChosenRun[]): Map<number, readonly GamePlace[]> {
  return new Map(runs.flatMap(({ id, only }) => (only === undefined ? [] : [[id, only]])));
}
