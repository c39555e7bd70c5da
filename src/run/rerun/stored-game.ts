// Finds a stored game, and works out how its run scheduled it.

import { stretched } from "../../engines/limit.js";
import type { Player } from "../../engines/player.js";
import { pairingsOf, scheduleGame } from "../../formats/schedule.js";
import { makeGameId } from "../../game/game-id.js";
import type { ScheduledGame } from "../../game/scheduled-game.js";
import { openingsInOrder } from "../../openings/order.js";
import { emptyTally } from "../../results/tally.js";
import { chosenRuns } from "../../store/finding/chosen-runs.js";
import { findGame, gamesOf, type StoredGame } from "../../store/games.js";
import { seatsOf } from "../../store/players.js";
import type { Run } from "../../store/runs.js";
import { isPlayed, type PlaySettings, type SpsaSettings } from "../../store/settings.js";
import { stepsOf } from "../../store/steps.js";
import type { Store } from "../../store/store.js";
import { talliesOf, type Tally } from "../../store/tallies.js";
import { InputError } from "../../system/errors.js";
import { hint } from "../../system/hints.js";
import { storedBook } from "../resume-run.js";

export interface GameAsPlayed {
  readonly stored: StoredGame;
  readonly scheduled: ScheduledGame;
  /** The limits in `settings` and `players` are scaled as a worker scaled them, if one played. */
  readonly settings: PlaySettings;
  /** All players of the run, by seat. */
  readonly players: readonly Player[];
}

/** A run stands for its first forfeited game. */
function namedGame(store: Store, reference: string): { run: Run; stored: StoredGame } {
  const [run] = chosenRuns(store, [reference]);
  if (run === undefined) throw new RangeError(`no run for ${reference}`);
  const [place] = run.only ?? [];
  const [stored] =
    place === undefined
      ? gamesOf(store, run.id, { forfeits: true })
      : [findGame(store, { ...place, run: run.id })];
  if (stored !== undefined) return { run, stored };
  throw new InputError(
    `run ${run.id} has no forfeit to play again; give a game's id, as ${hint(["games", run.id], { db: store.file })} lists them`,
  );
}

/** Returns an SPSA run's state at the end of the step whose values this game's pair perturbed. */
function spsaTallyFor(
  store: Store,
  { run, number }: StoredGame,
  { stepPairs, parameters }: SpsaSettings,
): Tally {
  const pairs = (Math.floor(number / 2 / stepPairs) - 1) * stepPairs;
  if (pairs <= 0) return emptyTally();
  const found = stepsOf(store, run, Number.MAX_SAFE_INTEGER).find(({ step }) => step === pairs);
  if (found === undefined)
    throw new InputError(`run ${run} has lost its values after pair ${pairs}`);
  const now = parameters.map(({ name, start }) => found.figures[name] ?? start);
  return { ...emptyTally(), pairs, spsa: { now, lastStep: now, stepBefore: now } };
}

export function gameAsPlayed(store: Store, reference: string): GameAsPlayed {
  const { run, stored } = namedGame(store, reference);
  const { settings } = run;
  if (!isPlayed(settings))
    throw new InputError(
      `game ${makeGameId(stored)} was imported, so it has no engines to play it`,
    );

  const seated = seatsOf(store, run.id);
  const pairing = pairingsOf(settings, seated.length, talliesOf(store, run.id)).find(
    ({ number }) => number === stored.pairing,
  );
  if (pairing === undefined) throw new InputError(`run ${run.id} has no pairing ${stored.pairing}`);
  const book = storedBook(store, { ...run, settings });
  const openingFor = openingsInOrder(book, settings.book.order, settings.seed);
  const tally = settings.spsa && spsaTallyFor(store, stored, settings.spsa);
  const factor = stored.timeFactor ?? 1;
  return {
    stored,
    scheduled: scheduleGame(settings, openingFor, pairing, stored.number, tally),
    settings: { ...settings, limit: stretched(settings.limit, factor) },
    players: seated.map(({ definition, ...player }) => ({
      ...player,
      definition: { ...definition, limit: definition.limit && stretched(definition.limit, factor) },
    })),
  };
}
