// Stored games for the browser: a page of a list.

import { playersNamed } from "../archive/game-filter.js";
import { REASONS } from "../game/ending.js";
import {
  gamesOf,
  placeAfter,
  type GameFilter,
  type GameKey,
  type Place,
  type StoredGame,
} from "../store/games.js";
import type { Run } from "../store/runs.js";
import type { Store } from "../store/store.js";

export interface GameLine extends GameKey, Pick<StoredGame, "result" | "plies"> {
  readonly white: string;
  readonly black: string;
  readonly ending: string;
}

export interface GamePage {
  readonly games: readonly GameLine[];
  /** Where the next page begins, as `pairing.number`. A page can be short without being the last. */
  readonly next: string | null;
  /** The first of the names, in order, and how many there are in all. */
  readonly players: readonly string[];
  readonly playerCount: number;
}

const PAGE_GAMES = 50;

/** A filter that few games pass looks at no more than these for one request. */
const MOST_LOOKED_AT = 10_000;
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

export function gamePage(
  store: Store,
  run: Run,
  filter: GameFilter,
  after: Place | undefined,
): GamePage {
  const { names, players } = playersNamed(store, [run], filter.engine);
  let last = placeAfter(store, run.id, after, MOST_LOOKED_AT);
  const games: GameLine[] = [];
  for (const game of gamesOf(
    store,
    run.id,
    { ...filter, players, everyForfeit: true },
    after,
    last,
  )) {
    if (games.push(lineOf(game, names)) < PAGE_GAMES) continue;
    last = placeAfter(store, run.id, [game.pairing, game.number], 1) && [game.pairing, game.number];
    break;
  }
  return {
    games,
    next: last?.join(".") ?? null,
    players: [...names.values()].toSorted().slice(0, MOST_PLAYERS),
    playerCount: names.size,
  };
}
