// Lists a run's pairings. For imported games, any two players who met form a pairing.

import { anyTimed } from "../../engines/player.js";
import { pairingsOf } from "../../formats/schedule.js";
import { inSeat } from "../../game/scheduled-game.js";
import { UNKNOWN_PLAYER } from "../../notation/pdn-tags.js";
import { gamesIn } from "../../results/tally.js";
import type { GamePlay } from "../../store/games.js";
import { importedScores } from "../../store/imported.js";
import { playersIn, seatsOf } from "../../store/players.js";
import type { Run } from "../../store/runs.js";
import { isPlayed, type PlaySettings } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { talliesOf } from "../../store/tallies.js";
import { sharedLine, tellsOpeningsApart } from "./opening-tree.js";

export interface StudiedPairing {
  readonly number: number;
  readonly first: string;
  readonly second: string;
  /** The ids of the two players in the database. */
  readonly players: readonly [number, number];
  readonly games: number;
  /** If this is false, only the first moves of the pairing's openings are kept. */
  readonly wholeOpenings: boolean;
  firstIsWhite(game: GamePlay): boolean;
  /** Whether two consecutive games have the same opening, with the players' colours swapped. */
  arePair(one: GamePlay, next: GamePlay): boolean;
  /** Whether a game has a time limit. Without one, no engine can be short of time. */
  isTimed(game: GamePlay): boolean;
}

export interface RunPairings {
  /** The pairings that have games. */
  readonly pairings: readonly StudiedPairing[];
  /** Returns the number of the pairing that a game belongs to. */
  readonly numberOf: (game: GamePlay) => number;
}

function playedPairings(store: Store, run: number, settings: PlaySettings): RunPairings {
  const seats = seatsOf(store, run);
  const tallies = talliesOf(store, run);
  const pairings: StudiedPairing[] = [];
  for (const { number, ...pairing } of pairingsOf(settings, seats.length, tallies)) {
    const tally = tallies.get(number);
    if (tally === undefined || gamesIn(tally) === 0) continue;
    const [first, second] = [inSeat(seats, pairing.first), inSeat(seats, pairing.second)];
    const timed = anyTimed([first, second], settings.limit);
    pairings.push({
      number,
      first: first.name,
      second: second.name,
      players: [first.id, second.id],
      games: gamesIn(tally),
      wholeOpenings: tellsOpeningsApart(settings.book.size, tally.pairs),
      firstIsWhite: (game) =>
        first.id === second.id ? game.number % 2 === 0 : game.white === first.id,
      arePair: (one, next) => one.number % 2 === 0 && next.number === one.number + 1,
      isTimed: () => timed,
    });
  }
  return { pairings, numberOf: ({ pairing }) => pairing };
}

/** Matches the PDN tags that `export` writes for a game with a clock or a fixed time per move. */
const TIMED_TAGS = /\["(TimeControl|SearchLimit\w*","[^"]*(tc|movetime)=)/;

function playersKey({ white, black }: Pick<GamePlay, "white" | "black">): string {
  return white < black ? `${white} ${black}` : `${black} ${white}`;
}

function areImportedPair(one: GamePlay, next: GamePlay): boolean {
  return one.white === next.black && one.fen === next.fen && sharedLine(one, next, false) !== "";
}

/** Of two players, the one that entered the database earlier counts as the first engine. */
function importedPairings(store: Store, run: number): RunPairings {
  const names = playersIn(store, [run]);
  const met = new Map<string, { players: [number, number]; games: number }>();
  for (const score of importedScores(store, run)) {
    const { white, black, result, games } = score;
    if (result === "*") continue;
    const key = playersKey(score);
    const players: [number, number] = [Math.min(white, black), Math.max(white, black)];
    met.set(key, { players, games: games + (met.get(key)?.games ?? 0) });
  }
  const sorted = [...met].toSorted(([, a], [, b]) => b.games - a.games);
  const numbers = new Map(sorted.map(([key], number) => [key, number]));
  const pairings = sorted.map(([, { players, games }], number): StudiedPairing => ({
    number,
    first: names.get(players[0])?.name ?? UNKNOWN_PLAYER,
    second: names.get(players[1])?.name ?? UNKNOWN_PLAYER,
    players,
    games,
    wholeOpenings: true,
    firstIsWhite: ({ white }) => white === players[0],
    arePair: areImportedPair,
    isTimed: ({ searches, tags }) => searches !== null && TIMED_TAGS.test(tags ?? ""),
  }));
  return { pairings, numberOf: (game) => numbers.get(playersKey(game)) ?? -1 };
}

export function pairingsIn(store: Store, { id, settings }: Run): RunPairings {
  return isPlayed(settings) ? playedPairings(store, id, settings) : importedPairings(store, id);
}
