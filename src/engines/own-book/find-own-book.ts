// Finds and reads the book that an engine's `ownBook` names.

import { join, resolve } from "node:path";
import { LIMITS } from "../../input/limits.js";
import { readWholeText } from "../../input/text-file.js";
import { scanLazily } from "../../notation/pdn-stream.js";
import type { Variant } from "../../rules/variant.js";
import { contentHash } from "../../system/content-hash.js";
import { InputError, quoted } from "../../system/errors.js";
import { packageFile } from "../../system/package.js";
import { isFile } from "../../system/paths.js";
import { isPlainOption } from "../options.js";
import type { Assets, Definition, Player } from "../player.js";
import { makeOwnBook, type OwnBookId } from "./own-book.js";
import { playableMoves, readBookMoves } from "./scored-moves.js";

/** The folder for users' books, relative to the working directory. */
export const BOOK_FOLDER = "openings";

const SHIPPED_NAME = "default";
const SHIPPED_FILE = packageFile("engines/neural-book.pdn.gz");
export const NO_OWN_BOOK = "none";

export interface FoundOwnBook extends OwnBookId {
  readonly bytes: Uint8Array;
}

interface EngineParts {
  readonly definition: Definition;
  readonly assets: Assets;
}

/** Finds a book in `openings/` by its name, or else the shipped book. */
export function namedOwnBook(name: string): string | undefined {
  const file = join(BOOK_FOLDER, `${name}.pdn`);
  if (!/[\\/]/.test(name) && isFile(file)) return file;
  return name === SHIPPED_NAME ? SHIPPED_FILE : undefined;
}

export function readBookText(file: string): string {
  return readWholeText(file, "a book to play from", LIMITS.ownBookBytes);
}

function storedForm(text: string, file: string): FoundOwnBook {
  const { variant, positions } = readBookMoves(scanLazily(text), file);
  const entries = [...positions.values()]
    .map((entry) => ({ position: entry.position, moves: playableMoves(entry) }))
    .filter(({ moves }) => moves.length > 0);
  if (entries.length === 0) throw new InputError(`${file}: every move is marked as a mistake`);
  const bytes = makeOwnBook(entries);
  return { variant, hash: contentHash(bytes), bytes };
}

/** Many engines of a run often have one book, and replaying its moves is slow. */
let lastRead: { readonly textHash: string; readonly book: FoundOwnBook } | undefined;

export function readOwnBook(file: string): FoundOwnBook {
  const text = readBookText(file);
  const textHash = contentHash(text);
  if (lastRead?.textHash !== textHash) lastRead = { textHash, book: storedForm(text, file) };
  return lastRead.book;
}

export function shippedOwnBook(): FoundOwnBook {
  return readOwnBook(SHIPPED_FILE);
}

/** Returns the file of a book, given its name or its path. A relative path starts at `base`. */
export function ownBookFile(name: string, base?: string): string {
  const named = namedOwnBook(name);
  if (named !== undefined) return named;
  // A lab's test may give any option a number or a truth value, so those must never be paths.
  if (isPlainOption(["ownBook", name]))
    throw new InputError(`expected a PDN file, not ${quoted(name)}`);
  return base === undefined ? name : resolve(base, name);
}

/** Returns the book of a loaded engine. */
export function ownBookOf({
  definition: { ownBook },
  assets,
}: EngineParts): FoundOwnBook | undefined {
  const bytes = ownBook && assets.get(ownBook.hash);
  return ownBook && bytes && { ...ownBook, bytes };
}

/** Gives an engine this book, in place of any that it has. */
export function withOwnBook(
  { definition, assets }: EngineParts,
  book: FoundOwnBook | undefined,
): EngineParts {
  const { ownBook: _replaced, ...bookless } = definition;
  if (book === undefined) return { definition: bookless, assets };
  const { bytes, ...ownBook } = book;
  return { definition: { ...bookless, ownBook }, assets: new Map(assets).set(book.hash, bytes) };
}

/** Throws if the player has a book for another variant, from which it could never play. */
export function checkBookVariant(
  { name, definition: { ownBook } }: Player,
  variant: Variant,
): void {
  if (ownBook === undefined || ownBook.variant === variant) return;
  throw new InputError(
    `engine ${quoted(name)}: its own book is for ${ownBook.variant}, not ${variant}; give it ownBook=${NO_OWN_BOOK}, or a book whose tags name the variant`,
  );
}
