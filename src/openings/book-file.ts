// Reads users' opening books, which are either PDN or have one opening on each line.

import { linesIn, streamText } from "../input/text-file.js";
import { splitMoves } from "../notation/move-text.js";
import { readGame } from "../notation/pdn-reader.js";
import { moveByMove, type Fault, type GameText } from "../notation/pdn-scanner.js";
import { scanGames } from "../notation/pdn-stream.js";
import { variantTags } from "../notation/pdn-tags.js";
import { makeTag } from "../notation/pdn-writer.js";
import type { Position } from "../rules/position.js";
import type { Variant } from "../rules/variant.js";
import { at, InputError } from "../system/errors.js";
import { isList, openingsOn } from "./book-lines.js";
import { Book } from "./book.js";
import { makeOpening, parseOpening } from "./opening.js";

/** The maximum number of openings in a book. That is more than any run needs, and fits in memory. */
export const MAX_OPENINGS = 1_000_000;

/** This many characters at the start of a book are used to detect whether it is a list or PDN. */
const HEAD_LENGTH = 64 * 1024;

export interface BookRequest {
  readonly variant: Variant;
  readonly plies?: number;
  /** The text encoding. By default it is detected. */
  readonly encoding?: string;
}

export interface BookFile {
  readonly book: Book;
  /** The number of openings that were skipped because an earlier one leads to the same position. */
  readonly duplicates: number;
  /** Whether the file has more than `MAX_OPENINGS` openings, of which the rest were not read. */
  readonly cutShort: boolean;
  /** Set if the file may not have been read as its author meant. */
  readonly warning?: string;
}

interface Entry {
  readonly place: string;
  readonly opening: string;
  readonly end: Position;
  /** True if this PDN game may really be a list, with a separate opening on each line. */
  readonly mayBeList?: boolean;
}

function firstPlies(text: GameText, plies: number | undefined): GameText {
  let moves = 0;
  const items = moveByMove(text).items.filter(({ kind }) => {
    if (kind === "move") moves++;
    return (kind === "move" || kind === "setup") && moves <= (plies ?? Infinity);
  });
  return { ...text, items };
}

/** `game` is a prefix for error messages, which says which game of the file is being read. */
function entryOf(text: GameText, file: string, { variant, plies }: BookRequest, game = ""): Entry {
  const refusal = ({ line, reason }: Fault): InputError =>
    new InputError(`${file}:${line}: ${game}${reason}`);
  const reading = readGame(firstPlies(text, plies), variant);
  if (reading.kind === "rejected") throw refusal(reading.fault);
  const { start, moves, end, doubt } = reading.game;
  if (doubt !== undefined) throw refusal(doubt);
  if (start.variant !== variant)
    throw refusal({ line: text.line, reason: `the book is for ${start.variant}, not ${variant}` });
  return { place: `${file}:${text.line}`, opening: makeOpening(start, splitMoves(moves)), end };
}

/**
 * Whether a game's moves span several lines of text, and each line after the first can also be
 * played from the starting position.
 */
function linesStandAlone(text: GameText, variant: Variant): boolean {
  const moves = moveByMove(text).items.filter((item) => item.kind === "move");
  const lines = [...new Set(moves.map(({ line }) => line))];
  const standsAlone = (line: number): boolean =>
    readGame({ ...text, items: moves.filter((move) => move.line === line) }, variant).kind ===
    "game";
  return lines.length > 1 && lines.slice(1).every(standsAlone);
}

async function* listEntries(
  pieces: AsyncIterable<string>,
  file: string,
  request: BookRequest,
): AsyncGenerator<Entry> {
  let number = 0;
  for await (const { text, line } of linesIn(pieces, file)) {
    for (const game of at(`${file}:${line}`, () => openingsOn(text, line, number === 0))) {
      number++;
      yield entryOf(game, file, request, game.items.length === 0 ? "" : `game ${number}, `);
    }
  }
}

async function* pdnEntries(
  pieces: AsyncIterable<string>,
  file: string,
  request: BookRequest,
): AsyncGenerator<Entry> {
  let number = 0;
  for await (const batch of scanGames(pieces)) {
    for (const text of batch) {
      const entry = entryOf(text, file, request, `game ${++number}, `);
      const mayBeJoined = number === 1 || text.terminator === undefined;
      yield { ...entry, mayBeList: mayBeJoined && linesStandAlone(text, request.variant) };
    }
  }
}

async function* entriesOf(file: string, request: BookRequest): AsyncGenerator<Entry> {
  const text = streamText(file, request.encoding);
  let head = "";
  for (let next; head.length < HEAD_LENGTH && (next = await text.next()).done !== true;)
    head += next.value;
  const pieces = (async function* (): AsyncGenerator<string> {
    yield head;
    yield* text;
  })();

  const wholeLines = head.length < HEAD_LENGTH ? head : head.slice(0, head.lastIndexOf("\n") + 1);
  // If `head` has no complete line, detect the format from the start of the first line.
  yield* (isList(wholeLines || head) ? listEntries : pdnEntries)(pieces, file, request);
}

/** Reads a book. A bad line is an error, because skipping it would change the user's book. */
export async function readBookFile(file: string, request: BookRequest): Promise<BookFile> {
  const openings = new Map<string, string>();
  let duplicates = 0;
  let cutShort = false;
  let warning: string | undefined;
  for await (const { place, opening, end, mayBeList } of entriesOf(file, request)) {
    if (mayBeList === true)
      warning ??= `${place}: several lines are read as one opening; if each is an opening, end each with * and repeat any tags`;
    // Replaying is slow, so skip it if there are legal moves and no kings: the game cannot be over.
    const suspect = end.kings !== 0 || end.legalMoves().length === 0;
    if (suspect && parseOpening(opening, request.variant).outcome() !== null) {
      const advice = opening.endsWith("] *") ? "" : "; take only its first plies with --book-plies";
      throw new InputError(`${place}: the game is already over after this opening${advice}`);
    }
    cutShort = openings.size === MAX_OPENINGS;
    if (cutShort) break;
    if (openings.has(end.key)) duplicates++;
    else openings.set(end.key, opening);
  }
  if (openings.size === 0) {
    throw new InputError(
      `${file}: no openings found; a book is PDN, or a FEN or moves on each line`,
    );
  }
  return { book: Book.of([...openings.values()]), duplicates, cutShort, warning };
}

/** Formats a book as PDN. Every line has variant tags, unless the variant is International. */
export function makeBookText(openings: Iterable<string>, variant: Variant): string {
  const tags = variant === "international" ? [] : variantTags(variant).map(makeTag);
  return [...openings].map((opening) => `${[...tags, opening].join(" ")}\n`).join("");
}
