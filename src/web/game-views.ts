// Stored games for the browser: a page of a list.

import { playersNamed, resolveFilterInTurns } from "../archive/game-filter.js";
import { REASONS } from "../game/ending.js";
import type { GameFilter } from "../store/finding/filter.js";
import { placesOf, type Place } from "../store/finding/found-games.js";
import { findGame, type GameKey, type StoredGame } from "../store/games.js";
import { storedGames } from "../store/housekeeping.js";
import type { Run } from "../store/runs.js";
import type { Store } from "../store/store.js";

export interface GameLine extends GameKey, Pick<StoredGame, "result" | "plies"> {
  readonly white: string;
  readonly black: string;
  readonly ending: string;
}

export interface GamePage {
  readonly games: readonly GameLine[];
  /** Of all the games that pass the filter, and of those before this page. */
  readonly count: number;
  readonly offset: number;
  /** The `after` of the next page, as `pairing.number`, or `null` on the last. */
  readonly next: string | null;
  /** The `after` of the page before, or `null` if that is the first or there is none. */
  readonly previous: string | null;
  /** The first of the names, in order, and how many there are in all. */
  readonly players: readonly string[];
  readonly playerCount: number;
}

const PAGE_GAMES = 50;
const MOST_PLAYERS = 1000;

export function lineOf(game: StoredGame, names: ReadonlyMap<number, string>): GameLine {
  const { run, pairing, number, result, plies, reason, termination, standing } = game;
  const ending = reason === null ? (termination ?? "") : REASONS[reason].words;
  const [white = "?", black = "?"] = [names.get(game.white), names.get(game.black)];
  return {
    run,
    pairing,
    number,
    white,
    black,
    result,
    plies,
    ending: standing === "counted" ? ending : `${ending} (not counted)`,
  };
}

/** An open page asks again every few seconds, and a filter has to read every game of the run. */
let lastList: { readonly key: string; readonly places: readonly Place[] } | undefined;

async function placesFor(store: Store, run: Run, filter: GameFilter): Promise<readonly Place[]> {
  const state = [store.realFile, run.id, run.uid, run.games, run.plies, storedGames(store, run.id)];
  const key = JSON.stringify([state, filter]);
  if (lastList?.key !== key) {
    const { query } = await resolveFilterInTurns(store, [run], filter);
    lastList = { key, places: placesOf(store, run.id, { ...query, everyForfeit: true }) };
  }
  return lastList.places;
}

export async function gamePage(
  store: Store,
  run: Run,
  filter: GameFilter,
  [afterPairing, afterNumber]: Place = [-1, 0],
): Promise<GamePage> {
  const places = await placesFor(store, run, filter);
  const { names } = playersNamed(store, [run], undefined);
  const offset =
    places.findLastIndex(
      ([pairing, number]) => (pairing - afterPairing || number - afterNumber) <= 0,
    ) + 1;
  const end = offset + PAGE_GAMES;
  const games = places
    .slice(offset, end)
    .flatMap(([pairing, number]) => findGame(store, { run: run.id, pairing, number }) ?? []);
  return {
    games: games.map((game) => lineOf(game, names)),
    count: places.length,
    offset,
    next: end < places.length ? (places[end - 1]?.join(".") ?? null) : null,
    previous: places[offset - PAGE_GAMES - 1]?.join(".") ?? null,
    players: [...names.values()].toSorted().slice(0, MOST_PLAYERS),
    playerCount: names.size,
  };
}
