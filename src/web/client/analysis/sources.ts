// Reads what the user gives to the page: a FEN, a PDN of one or more games, or a link.

import { LIMITS, megabytes } from "../../../input/limits.js";
import { unknownName } from "../../../input/suggestions.js";
import { HUB_POSITION, parseFen, parseSetUp } from "../../../notation/fen.js";
import { replay } from "../../../notation/pdn-replay.js";
import type { GameText } from "../../../notation/pdn-scanner.js";
import { scanGames, scanText } from "../../../notation/pdn-stream.js";
import { firstPlyOf } from "../../../notation/pdn-writer.js";
import { VARIANTS, type Variant } from "../../../rules/variant.js";
import { InputError } from "../../../system/errors.js";
import { decode } from "./decoding.js";
import { readTree, type ReadTree } from "./tree-pdn.js";
import { checkSize, play, treeFrom, type Place, type Tree } from "./tree.js";

const MAX_BYTES = LIMITS.pdnGameBytes;
/** The page can handle the user's input after each piece of this many characters. */
const PIECE_LENGTH = 128 * 1024;

/** A FEN starts with its side to move, or has a list of pieces before any tag, comment or move number. */
const FEN = /^["“]?[WB]\s*:|^[^[{.]{0,400}:\s*[WB]\s*K?\d/i;

function checkBytes(bytes: number): void {
  if (bytes > MAX_BYTES)
    throw new InputError(`a PDN is limited to ${megabytes(MAX_BYTES)} here; split it into parts`);
}

export async function textOfFile(file: Blob): Promise<string> {
  checkBytes(file.size);
  return decode(new Uint8Array(await file.arrayBuffer()));
}

export function checkPasted(text: string): void {
  checkBytes(text.length);
  checkBytes(new Blob([text]).size);
}

async function* piecesOf(text: string, signal: AbortSignal): AsyncGenerator<string> {
  for (let start = 0; start < text.length; start += PIECE_LENGTH) {
    if (start > 0) await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    yield text.slice(start, start + PIECE_LENGTH);
  }
}

export type Source =
  | ({ readonly kind: "tree" } & ReadTree)
  | { readonly kind: "games"; readonly games: readonly GameText[] };

/** `assumed` is the variant of a FEN, and of a game whose tags name none. */
export async function readSource(
  given: string,
  assumed: Variant,
  signal: AbortSignal,
): Promise<Source> {
  // Concatenated files can have byte-order marks and DOS end-of-file marks in the middle.
  const text = given
    .replace(/\r\r?\n|\r/g, "\n")
    .replaceAll("\ufeff", "")
    .replaceAll("\x1a", "");
  const trimmed = text.trim();
  if (FEN.test(trimmed) || HUB_POSITION.test(trimmed))
    return { kind: "tree", tree: treeFrom(parseFen(trimmed, assumed)), warnings: [] };

  const games: GameText[] = [];
  for await (const batch of scanGames(piecesOf(text, signal)))
    for (const game of batch) games.push(game);
  return games.length > 1 ? { kind: "games", games } : { kind: "tree", ...only(games, assumed) };
}

function only([game, another]: readonly GameText[], assumed: Variant): ReadTree {
  if (game === undefined)
    throw new InputError("it has no FEN, such as W:W31-50:B1-20, and no moves, such as 1. 32-28");
  if (another !== undefined) throw new InputError("it has more than one game");
  return readTree(game, assumed);
}

export function readPdn(pdn: string, assumed: Variant = "international"): ReadTree {
  checkPasted(pdn);
  return only(scanText(pdn), assumed);
}

function playTexts(tree: Tree, texts: readonly string[]): Place {
  checkSize(0, texts.length);
  const line = replay(tree.position, texts);
  if (line.kind === "illegal") {
    const number = Math.floor((firstPlyOf(tree.position.turn) + line.index) / 2) + 1;
    throw new InputError(`move ${number}: ${line.reason}`);
  }
  const moves = line.plies.map(({ move }) => move);
  return play({ tree, path: [] }, moves);
}

/** The parameters of an address that say what is analysed. */
export const LINK_PARAMETERS = ["fen", "moves", "variant", "pdn"] as const;

/** The tree of a link, at the position after the link's `moves`. */
export function readLink(query: URLSearchParams): Place & ReadTree {
  const [fen, moves, name, pdn] = LINK_PARAMETERS.map((each) => query.get(each) || null);
  const variant = VARIANTS.find((known) => known === (name ?? "international"));
  if (variant === undefined) throw new InputError(unknownName("variant", name ?? "", VARIANTS));
  const { tree, warnings } = pdn
    ? readPdn(pdn, variant)
    : { tree: treeFrom(parseSetUp(fen ?? null, variant)), warnings: [] };
  const texts = (moves ?? "").split(/[\s,]+/).filter((word) => !/^(\d+\.+)?$/.test(word));
  return { ...playTexts(tree, texts), warnings };
}
