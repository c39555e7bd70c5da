import { playersNamed, resolveFilterInTurns } from "../archive/game-filter.js";
import { describerFor } from "../export/export-games.js";
import { formatOf, hasOnePairing } from "../formats/registry.js";
import { REASONS } from "../game/ending.js";
import { tagValue } from "../notation/pdn-tags.js";
import type { Colour } from "../rules/colour.js";
import type { GameFilter } from "../store/finding/filter.js";
import { countGames, inScheduleOrder, placesOf, type Place } from "../store/finding/found-games.js";
import { findGame, type GameKey, type StoredGame } from "../store/games.js";
import { storedGames } from "../store/housekeeping.js";
import { seatsOf } from "../store/players.js";
import type { Run } from "../store/runs.js";
import { isPlayed } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { PublicStore } from "./public/store.js";
import { forfeiterOf } from "./replay/forfeit.js";

export interface GameLine extends GameKey, Pick<StoredGame, "result" | "plies"> {
  readonly white: string;
  readonly black: string;
  /** The round, if the event has rounds. An imported game has the text of its Round tag. */
  readonly round: string | null;
  readonly ending: string;
  readonly forfeiter: Colour | null;
}

export interface GamePage {
  readonly games: readonly GameLine[];
  /** `count` is the number of games that match the filter, and `offset` is the number before this page. */
  readonly count: number;
  readonly offset: number;
  /** The number of stored games that match the filter, but are left out because they are not counted. */
  readonly unlisted: number;
  /**
   * The `after` parameter of the next page, or `null` on the last page. The parameter names the
   * game after which a page starts: `2.15` means game 15 of pairing 2.
   */
  readonly next: string | null;
  /** The `after` parameter of the previous page, or `null` on the first two pages. */
  readonly previous: string | null;
  /** The `after` parameter of the last page, or `null` if there is only one page. */
  readonly last: string | null;
  /** Whether the run has only one pairing, so that a game's number alone identifies it. */
  readonly onePairing: boolean;
  /** The players' names in alphabetical order, up to a limit. `playerCount` is their full number. */
  readonly players: readonly string[];
  readonly playerCount: number;
}

export interface ListPlace {
  /** The game's index in the list, from 0, or `null` if it does not match the filter. */
  readonly index: number | null;
  readonly count: number;
  /** The `after` parameter of the page that lists the game, or would list it if it matched. */
  readonly after: string | null;
  readonly previous: GameKey | null;
  readonly next: GameKey | null;
}

const PAGE_GAMES = 50;
const MAX_PLAYERS = 1000;

type RoundFinder = (game: StoredGame) => string | null;

export function roundFinder(store: Store, run: Run): RoundFinder {
  if (isPlayed(run.settings)) {
    const [format, seats] = [formatOf(run.settings), seatsOf(store, run.id).length];
    return ({ pairing }) => (format.roundOf ? String(format.roundOf(pairing, seats) + 1) : null);
  }
  const describe = describerFor(store, run, new Map(), {});
  return (game) => {
    const round = tagValue(describe(game).tags, "Round") ?? "";
    // PDN writes "?" for an unknown round, and "-" if there is none.
    return /^[?-]?$/.test(round) ? null : round;
  };
}

export function lineOf(
  game: StoredGame,
  names: ReadonlyMap<number, string>,
  roundOf: RoundFinder,
): GameLine {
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
    round: roundOf(game),
    ending: standing === "counted" ? ending : `${ending} (not counted)`,
    forfeiter: forfeiterOf(game) ?? null,
  };
}

export function isOnePairing({ settings }: Run): boolean {
  return !isPlayed(settings) || hasOnePairing(settings);
}

interface FilteredList extends Pick<GamePage, "unlisted"> {
  readonly key: string;
  readonly places: readonly Place[];
}

/**
 * The latest list of filtered games. It is cached because an open page polls every few seconds,
 * and filtering reads every game of the run.
 */
let lastList: FilteredList | undefined;

async function listFor(store: Store, run: Run, filter: GameFilter): Promise<FilteredList> {
  const stored = storedGames(store, run.id);
  const state = [store.realFile, run.id, run.uid, run.games, run.plies, stored];
  const key = JSON.stringify([state, filter, store instanceof PublicStore]);
  if (lastList?.key !== key) {
    const { query } = await resolveFilterInTurns(store, [run], filter);
    lastList = store.snapshot(() => {
      const places = placesOf(store, run.id, query);
      const all =
        stored > run.games
          ? countGames(store, run.id, { ...query, uncounted: true })
          : places.length;
      return { key, places, unlisted: all - places.length };
    });
  }
  return lastList;
}

function countUpTo(places: readonly Place[], last: Place): number {
  return places.findLastIndex((place) => inScheduleOrder(place, last) <= 0) + 1;
}

/** Returns the `after` parameter of the page that contains the game with this index. */
function pageWith(places: readonly Place[], index: number): string | null {
  return places[index - (index % PAGE_GAMES) - 1]?.join(".") ?? null;
}

export async function listPlace(
  store: Store,
  run: Run,
  filter: GameFilter,
  [pairing, number]: Place,
): Promise<ListPlace> {
  const { places } = await listFor(store, run, filter);
  const before = countUpTo(places, [pairing, number - 1]);
  const through = countUpTo(places, [pairing, number]);
  const keyAt = (index: number): GameKey | null => {
    const place = places[index];
    return place === undefined ? null : { run: run.id, pairing: place[0], number: place[1] };
  };
  return {
    index: through > before ? before : null,
    count: places.length,
    after: pageWith(places, Math.min(before, places.length - 1)),
    previous: keyAt(before - 1),
    next: keyAt(through),
  };
}

export async function gamePage(
  store: Store,
  run: Run,
  filter: GameFilter,
  after: Place = [-1, 0],
): Promise<GamePage> {
  const { places, unlisted } = await listFor(store, run, filter);
  const { names } = playersNamed(store, [run], undefined);
  const offset = countUpTo(places, after);
  const end = offset + PAGE_GAMES;
  const roundOf = roundFinder(store, run);
  const games = places
    .slice(offset, end)
    .flatMap(([pairing, number]) => findGame(store, { run: run.id, pairing, number }) ?? []);
  return {
    games: games.map((game) => lineOf(game, names, roundOf)),
    count: places.length,
    offset,
    unlisted,
    next: end < places.length ? (places[end - 1]?.join(".") ?? null) : null,
    previous: places[offset - PAGE_GAMES - 1]?.join(".") ?? null,
    last: pageWith(places, places.length - 1),
    onePairing: isOnePairing(run),
    players: [...names.values()].toSorted().slice(0, MAX_PLAYERS),
    playerCount: names.size,
  };
}
