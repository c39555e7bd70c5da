// Exports stored games as PDN.

import { withReview } from "../analysis/review/notes.js";
import { resolveFilter } from "../archive/game-filter.js";
import { closingComment, END_OF_OPENING } from "../archive/own-comments.js";
import { makeLimit, makePeriods, stretched, type Limit } from "../engines/limit.js";
import { commitIn, hasEdits } from "../engines/player.js";
import { hasOnePairing } from "../formats/registry.js";
import { boardsFor } from "../formats/rounds/round-by-round.js";
import { Clock } from "../game/clock.js";
import { unpackSearches, type Search } from "../game/searches.js";
import { localDay } from "../input/days.js";
import { setting, type ValuesOf } from "../input/setting.js";
import { text as someText, truth } from "../input/values.js";
import { PdnBytes } from "../notation/pdn-bytes.js";
import { makeResult, onOneLine, sameName, variantTags, type Tag } from "../notation/pdn-tags.js";
import { addGame, type Note } from "../notation/pdn-writer.js";
import { whitePlays } from "../results/tally.js";
import { byColour, type ByColour } from "../rules/colour.js";
import type { GameFilter, GameQuery } from "../store/finding/filter.js";
import { gamesOf, type StoredGame } from "../store/games.js";
import { seatsOf } from "../store/players.js";
import { hasReviews, shownReview } from "../store/reviews.js";
import type { Run } from "../store/runs.js";
import { isPlayed, type PlaySettings } from "../store/settings.js";
import type { Store } from "../store/store.js";

/** @internal */
export const EXPORT_SETTINGS = {
  scores: setting(truth, { about: "add each move's score, depth and nodes as a comment" }),
  clocks: setting(truth, { about: "add each move's time and clock as a comment" }),
  withoutReviews: setting(truth, {
    about: "leave out the marks, comments and lines of stored reviews",
  }),
  event: setting(someText, { value: "TEXT", about: "the Event tag of every game" }),
  site: setting(someText, { value: "TEXT", about: "the Site tag of every game" }),
};

/** @internal */
export type ExportOptions = GameFilter & ValuesOf<typeof EXPORT_SETTINGS>;

/** The text is yielded in pieces of about this many bytes, so that it is written in few calls. */
const PIECE_BYTES = 256 * 1024;

/**
 * PDN's TimeControl tag allows only whole seconds, with periods or an increment. Other limits are
 * written in damarena's own SearchLimit tag.
 */
function limitTag(limit: Limit, side: string): Tag {
  const { timeControl, ...others } = limit;
  const text = timeControl === undefined ? "" : makePeriods(timeControl);
  const standard =
    Object.keys(others).length === 0 && /^(\d+\/\d+:)*(\d+\/\d+|\d+(\+\d+)?)$/.test(text);
  return standard ? [`TimeControl${side}`, text] : [`SearchLimit${side}`, makeLimit(limit)];
}

function limitTags({ white, black }: ByColour<Limit>): Tag[] {
  if (makeLimit(white) === makeLimit(black)) return [limitTag(white, "")];
  return [limitTag(white, "White"), limitTag(black, "Black")];
}

function twoDigits(value: number): string {
  return value < 10 ? `0${value}` : `${value}`;
}

/** PDN's `h:mm:ss`, which has no fractions. */
function clockText(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  return `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}:${twoDigits(seconds % 60)}`;
}

/** Formats 125 as `1.25`. This is several times faster than `toFixed`. */
function menText(score: number): string {
  const size = Math.abs(score);
  return `${score < 0 ? "-" : ""}${Math.floor(size / 100)}.${twoDigits(size % 100)}`;
}

/** Returns PDN commands such as `[%depth 9]`, each with a space before it. */
function scoreCommands({ score, depth, nodes }: Search): string {
  return (
    (score === undefined ? "" : ` [%eval ${menText(score)}]`) +
    (depth === undefined ? "" : ` [%depth ${depth}]`) +
    (nodes === undefined ? "" : ` [%nodes ${nodes}]`)
  );
}

function clockCommands(clock: Clock, { timeMs }: Search): string {
  clock.press(timeMs);
  const left = clock.moveLimit.clock?.remainingMs;
  const remaining = left === undefined ? "" : ` [%clk ${clockText(left)}]`;
  return `${remaining} [%emt ${clockText(timeMs)}] [%ms ${timeMs}]`;
}

function moveNotes(game: StoredGame, limits: ByColour<Limit>, options: ExportOptions): Note[] {
  if (game.searches === null || (options.scores !== true && options.clocks !== true)) return [];
  const clocks = byColour((colour) => new Clock(limits[colour]));
  const notes: Note[] = [];
  let ply = game.openingPlies;
  for (const search of unpackSearches(game.searches)) {
    let commands = options.scores === true ? scoreCommands(search) : "";
    if (options.clocks === true)
      commands += clockCommands(whitePlays(game, ply) ? clocks.white : clocks.black, search);
    if (commands !== "") notes.push([ply + 1, `{${commands.slice(1)}}`]);
    else if (ply === game.openingPlies) notes.push([ply, END_OF_OPENING]);
    ply++;
  }
  return notes;
}

export interface Description {
  readonly tags: readonly Tag[];
  readonly notes: readonly Note[];
  /** The search limit with which each side played. An imported game has none. */
  readonly limits?: ByColour<Limit>;
}

/** Gives the tags and the comments of a game's PDN. */
type Describe = (game: StoredGame) => Description;

const describeImported: Describe = ({ tags, notes }) => ({
  tags: JSON.parse(tags ?? "[]"),
  notes: JSON.parse(notes ?? "[]"),
});

const UNKNOWN_DATE: Tag = ["Date", "????.??.??"];
const MAX_REMEMBERED = 1000;

/** Caches the results of `compute` by key. The cache is emptied when it is full. */
function memoised<Input, Value>(
  compute: (input: Input) => Value,
  keyOf: (input: Input) => string,
): (input: Input) => Value {
  const known = new Map<string, Value>();
  return (input) => {
    const key = keyOf(input);
    let value = known.get(key);
    if (value === undefined) {
      if (known.size === MAX_REMEMBERED) known.clear();
      known.set(key, (value = compute(input)));
    }
    return value;
  };
}

/**
 * The Round tag: `round.board.game` if the event has rounds, and otherwise `pairing.pair.game`.
 * Parts that are not needed are omitted.
 */
function roundOf({ pairing, number }: StoredGame, settings: PlaySettings, seats: number): string {
  if (settings.rounds !== undefined) {
    const boards = boardsFor(seats);
    const board = `${Math.floor(pairing / boards) + 1}.${(pairing % boards) + 1}`;
    return settings.single === true ? board : `${board}.${number + 1}`;
  }
  const game = `${Math.floor(number / 2) + 1}.${(number % 2) + 1}`;
  return hasOnePairing(settings) ? game : `${pairing + 1}.${game}`;
}

function describePlayed(
  store: Store,
  run: Run<PlaySettings>,
  names: ReadonlyMap<number, string>,
  options: ExportOptions,
): Describe {
  const { kind, limit } = run.settings;
  const seats = seatsOf(store, run.id);
  const definitions = new Map(seats.map(({ id, definition }) => [id, definition]));
  const commitTag = (name: string, player: number): Tag[] => {
    const definition = definitions.get(player);
    const commit = definition && commitIn(definition);
    if (definition === undefined || commit === undefined) return [];
    return [[name, hasEdits(definition) ? `${commit}-dirty` : commit]];
  };
  const event: Tag = ["Event", run.name ?? `damarena ${kind} ${run.id}`];
  const dateTag = memoised(
    (moment: string): Tag => ["Date", localDay(moment).replaceAll("-", ".")],
    (moment) => moment.slice(0, "YYYY-MM-DDThh:mm".length),
  );
  const termsOf = memoised(
    (game: StoredGame) => {
      const limits = byColour((colour) =>
        stretched(definitions.get(game[colour])?.limit ?? limit, game.timeFactor ?? 1),
      );
      const tags = [
        ...commitTag("WhiteCommit", game.white),
        ...commitTag("BlackCommit", game.black),
        ...limitTags(limits),
      ];
      return { limits, tags };
    },
    ({ white, black, timeFactor }) => `${white} ${black} ${timeFactor}`,
  );
  return (game) => {
    const { limits, tags: tagsOfPlayers } = termsOf(game);
    const tags: Tag[] = [
      event,
      game.date === null ? UNKNOWN_DATE : dateTag(game.date),
      ["Round", roundOf(game, run.settings, seats.length)],
      ["White", names.get(game.white) ?? "?"],
      ["Black", names.get(game.black) ?? "?"],
      ["Result", makeResult(game.result, game.variant)],
    ];
    tags.push(...variantTags(game.variant));
    if (game.fen !== null) tags.push(["FEN", game.fen]);
    tags.push(
      ...tagsOfPlayers,
      ["PlyCount", String(game.plies)],
      ["Termination", game.termination ?? "?"],
    );
    return {
      tags,
      limits,
      notes: [...moveNotes(game, limits, options), [game.plies, closingComment(game)]],
    };
  };
}

export interface Export {
  /** The PDN as UTF-8 chunks of whole games. The database is read as the chunks are consumed. */
  readonly pieces: Iterable<Uint8Array>;
  /** The number of games in the pieces consumed so far. */
  readonly games: () => number;
}

export function describerFor(
  store: Store,
  run: Run,
  names: ReadonlyMap<number, string>,
  options: ExportOptions,
): Describe {
  const { settings } = run;
  return isPlayed(settings)
    ? describePlayed(store, { ...run, settings }, names, options)
    : describeImported;
}

/** Sets the requested Event and Site tags, and puts them first, as PDN requires. */
export function withEventTags(
  tags: readonly Tag[],
  { event, site }: ExportOptions,
): readonly Tag[] {
  if (event === undefined && site === undefined) return tags;
  const head = Object.entries({ Event: event, Site: site }).flatMap(([name, value]): Tag[] =>
    value === undefined ? tags.filter(([own]) => sameName(own, name)) : [[name, onOneLine(value)]],
  );
  return [...head, ...tags.filter(([name]) => !sameName(name, "Event") && !sameName(name, "Site"))];
}

/** A stored game with the tags and notes of its PDN. */
export interface DescribedGame extends Description {
  readonly game: StoredGame;
  /** The name to show for each player, by id. */
  readonly names: ReadonlyMap<number, string>;
}

/**
 * Returns the games that match the filter. Each game is read only when the caller reaches it, but
 * an invalid filter throws immediately.
 */
export function describedGames(
  store: Store,
  runs: readonly Run[],
  options: ExportOptions & Pick<GameQuery, "withoutSearches">,
): Iterable<DescribedGame> {
  const { names, query } = resolveFilter(store, runs, options);
  const { withoutSearches } = options;
  function* games(): Generator<DescribedGame> {
    for (const run of runs) {
      const describe = describerFor(store, run, names, options);
      const reviewed = options.withoutReviews !== true && hasReviews(store, run.id);
      for (const game of gamesOf(store, run.id, { ...query, withoutSearches })) {
        const { tags, notes } = describe(game);
        const review = reviewed ? shownReview(store, game) : undefined;
        const all = review === undefined ? notes : withReview(game, notes, review);
        yield { game, names, tags: withEventTags(tags, options), notes: all };
      }
    }
  }
  return games();
}

export function exportGames(store: Store, runs: readonly Run[], options: ExportOptions): Export {
  const withoutSearches = options.scores !== true && options.clocks !== true;
  const described = describedGames(store, runs, { ...options, withoutSearches });
  let games = 0;
  function* pieces(): Generator<Uint8Array> {
    const output = new PdnBytes();
    for (const { game, tags, notes } of described) {
      const firstToMove = whitePlays(game, 0) ? "white" : "black";
      addGame(output, { tags, firstToMove, moves: game.moves, notes });
      games++;
      if (output.length >= PIECE_BYTES) yield output.take();
    }
    yield output.take();
  }
  return { pieces: pieces(), games: () => games };
}
