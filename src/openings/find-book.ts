import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { BOOK_FOLDER } from "../engines/own-book/find-own-book.js";
import { unknownName } from "../input/suggestions.js";
import type { Variant } from "../rules/variant.js";
import { InputError, quoted } from "../system/errors.js";
import { hint } from "../system/hints.js";
import { packageFile } from "../system/package.js";
import { isFile } from "../system/paths.js";
import { ballot, BALLOT_PLIES } from "./ballot.js";
import { readBookFile, type BookFile, type BookRequest } from "./book-file.js";
import { Book } from "./book.js";
import { openingOf } from "./opening.js";

/** The books that come with damarena. The first is the default. */
export const SHIPPED_BOOKS = [
  "early",
  "closed",
  "unbalanced",
  "balanced",
  "ballot",
  "middlegame",
  "ending",
] as const;

export const START_BOOK = "start";

const OWN_ENDINGS = [".pdn", ".fen"];

/** The variants that have the same rules as International draughts until a king appears. */
const INTERNATIONAL_OPENINGS = new Set<Variant>(["international", "king-priority", "killer"]);

/** In other variants, the default book has every position after this many plies. */
const STAND_IN_PLIES = 6;

export interface FoundBook extends BookFile {
  readonly name: string;
}

function whole(name: string, book: Book): FoundBook {
  return { name, book, duplicates: 0, cutShort: false };
}

export function shippedBookFile(name: string): string {
  return packageFile(`openings/${name}.pdn.gz`);
}

/** A shipped book already has the format of `Book`, so it needs no parsing. A test checks this. */
export function readShippedBook(name: string): Book {
  return new Book(gunzipSync(readFileSync(shippedBookFile(name))));
}

/** Lists the books that can be selected by name, without a path. */
export function bookNames(): string[] {
  const files = existsSync(BOOK_FOLDER) ? readdirSync(BOOK_FOLDER).toSorted() : [];
  const own = files.map((file) => parse(file)).filter(({ ext }) => OWN_ENDINGS.includes(ext));
  return [...new Set(["default", ...SHIPPED_BOOKS, START_BOOK, ...own.map(({ name }) => name)])];
}

export async function shippedBook(name: string, request: BookRequest): Promise<FoundBook> {
  if (!INTERNATIONAL_OPENINGS.has(request.variant)) {
    throw new InputError(
      `the book ${quoted(name)} is for international, not ${request.variant}; ` +
        `leave it out, or make one with ${hint(["book", "generate"], { variant: request.variant, out: `openings/${request.variant}.pdn` })}`,
    );
  }
  const file = shippedBookFile(name);
  const { variant, plies } = request;
  if (plies !== undefined) return { name, ...(await readBookFile(file, { variant, plies })) };
  return whole(name, readShippedBook(name));
}

/** Finds a user's book file, by its path or by its name in the `openings` folder. */
export function bookFile(name: string, path = name): string | undefined {
  return [path, ...OWN_ENDINGS.map((ending) => join(BOOK_FOLDER, name + ending))].find(isFile);
}

/**
 * Looks for a book as a file, then in `openings/` under the working directory, then among the
 * shipped books. If a settings file names the book, `base` is that file's folder. `defaultBook` is
 * the shipped book that "default" stands for.
 */
export async function findBook(
  name: string,
  request: BookRequest,
  base?: string,
  defaultBook: string = SHIPPED_BOOKS[0],
): Promise<FoundBook> {
  const path = base === undefined ? name : resolve(base, name);
  const file = bookFile(name, path);
  if (file !== undefined) return { name, ...(await readBookFile(file, request)) };

  if (name === START_BOOK) return whole(name, Book.of([openingOf(null, [])]));
  const shared = INTERNATIONAL_OPENINGS.has(request.variant);
  if (name === "default" && shared) return shippedBook(defaultBook, request);
  if ((name === "default" || name === "ballot") && !shared) {
    const plies = Math.min(
      request.plies ?? Infinity,
      name === "ballot" ? BALLOT_PLIES : STAND_IN_PLIES,
    );
    return whole(`${plies}-ply ballot`, ballot(plies, request.variant));
  }
  if (SHIPPED_BOOKS.some((shipped) => shipped === name)) return shippedBook(name, request);
  throw new InputError(
    /[.\\/]/.test(name) ? `${path}: no such book file` : unknownName("book", name, bookNames()),
  );
}
