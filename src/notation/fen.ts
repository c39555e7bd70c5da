import { byColour, COLOURS, type ByColour, type Colour } from "../rules/colour.js";
import type { Counters, KingRun, Placement } from "../rules/kernel.js";
import { Position } from "../rules/position.js";
import { contains, rowOf, setOf, squaresIn, type Square } from "../rules/squares.js";
import { rulesOf, type Variant } from "../rules/variant.js";
import { at, InputError, quoted } from "../system/errors.js";
import { makeCounters, MAX_DRAW_PLIES } from "./fen-counters.js";
import { squaresNamed } from "./move-text.js";

const LETTERS: ByColour<string> = { white: "W", black: "B" };
const CROWNING_ROW: ByColour<number> = { white: 0, black: 9 };
const MAX_PIECES = 20;

/**
 * lidraughts appends a draw counter, a move number and, in Frisian, the consecutive king moves of
 * Black and then White: `:H0:F1:+0+0`. Each `+` has a count and the king's square in two digits.
 */
const COUNTERS = /(?::[HF]\d+|:?\+\d+\+\d+){1,3}$/;

const MAX_KING_RUN = 3;

type Pieces = ByColour<Square[]> & { kings: Square[] };

/** The Hub protocol's format: the side to move, then a letter per square (kings in capitals). */
export const HUB_POSITION = /^[WB][wbWBe]{50}$/;

/** A whole tag, or a value in its quotes, as it is copied from a PDN file. */
const QUOTED = /^(?:\[\s*FEN\s*)?["“]([^"”]*)["”](?:\s*\])?$/i;

function colourOf(letter: string | undefined): Colour | undefined {
  return COLOURS.find((colour) => LETTERS[colour] === letter);
}

/** One item of a list: `28`, `K46`, or a range such as `31-50`. */
function parseItem(item: string): { squares: Square[]; king: boolean } {
  const [, king, from, to = from] = /^(K?)(\d+)(?:-(\d+))?$/.exec(item) ?? [];
  if (/^[GP]\d+$/.test(item))
    throw new InputError(`${item} is a piece being taken; use the position after the capture`);
  if (from === undefined) throw new InputError(`${quoted(item)} is not a square`);
  const first = Number(from);
  const last = Number(to);
  const outside = [first, last].find((square) => square < 1 || square > 50);
  if (outside !== undefined) throw new InputError(`square ${outside} is not from 1 to 50`);
  if (first > last) throw new InputError(`the range ${first}-${last} runs backwards`);
  const squares = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return { squares, king: king === "K" };
}

function parseFields(fields: readonly string[]): Pieces {
  const pieces = { white: [] as Square[], black: [] as Square[], kings: [] as Square[] };
  const listed = new Set<Colour>();
  for (const field of fields) {
    const colour = colourOf(field[0]);
    if (colour === undefined)
      throw new InputError(`the list ${quoted(field)} must start with W or B`);
    if (listed.has(colour)) throw new InputError(`${colour} has two lists of pieces`);
    listed.add(colour);

    for (const item of field.slice(1).split(",").filter(Boolean)) {
      const { squares, king } = parseItem(item);
      for (const square of squares) {
        if (pieces.white.includes(square) || pieces.black.includes(square)) {
          throw new InputError(`square ${square} is listed twice`);
        }
        if (!king && rowOf(square) === CROWNING_ROW[colour]) {
          throw new InputError(`a ${colour} man cannot stand on ${square}; a king is K${square}`);
        }
        pieces[colour].push(square);
        if (king) pieces.kings.push(square);
      }
    }
    if (pieces[colour].length > MAX_PIECES) {
      throw new InputError(`${colour} has more than ${MAX_PIECES} pieces`);
    }
  }
  return pieces;
}

/**
 * Parses the count of consecutive moves by one king. It is ignored if the side has no men. If no
 * square is given, the count belongs to the side's only king.
 */
function parseKingRun(
  text: string,
  own: readonly Square[],
  kings: readonly Square[],
): KingRun | undefined {
  const moves = Number(text.charAt(0));
  const ownKings = own.filter((square) => kings.includes(square));
  if (moves === 0 || ownKings.length === 0 || ownKings.length === own.length) return undefined;
  if (moves > MAX_KING_RUN)
    throw new InputError(`+${text}: a king makes at most ${MAX_KING_RUN} moves in a row`);
  if (text.length === 1 && ownKings.length > 1) return undefined;
  const square = ownKings.find((king) => text.length === 1 || king === Number(text.slice(1)));
  if (square !== undefined) return { square, moves };
  throw new InputError(
    `+${text}: that side has no king on ${text.slice(1)}; Black's count comes first`,
  );
}

/** Returns `undefined` if all counters are zero, as they always are without a king. */
function parseCounters(text: string, pieces: Pieces, variant: Variant): Counters | undefined {
  if (text === "" || pieces.kings.length === 0) return undefined;
  const drawPlies = Math.min(Number(/H(\d+)/.exec(text)?.[1] ?? 0), MAX_DRAW_PLIES);
  const [, black = "0", white = "0"] =
    rulesOf(variant) === "frisian" ? text.split(/:?\+/).map((part) => part.replace(/:.*/, "")) : [];
  const runs = byColour((colour) =>
    parseKingRun({ white, black }[colour], pieces[colour], pieces.kings),
  );
  return drawPlies > 0 || (runs.white ?? runs.black) !== undefined
    ? { drawPlies, runs }
    : undefined;
}

function parseBareFen(fen: string, variant: Variant): Position {
  if (/\d[ \t]+\d/.test(fen)) throw new InputError("put a comma between squares, not a space");
  const text = fen
    .replace(/\s+/g, "")
    .replace(/[‐‑–—−]/g, "-")
    .toUpperCase()
    .replace(/[.;]$/, "");
  const board = text.replace(COUNTERS, "");
  const [side, ...fields] = board.split(":");
  const turn = colourOf(side);
  // The list of squares may be absent for a side that has no pieces.
  const lists = fields.filter(Boolean);
  if (lists.length > 2 || (lists.length === 0 && fields.length < 2))
    throw new InputError("expected three fields, as in W:W31-50:B1-20");
  if (turn === undefined) throw new InputError("it must start with the side to move, W or B");

  const pieces = parseFields(lists);
  const { white, black, kings } = pieces;
  const mover = turn === "white" ? white : black;
  if (variant === "breakthrough" && kings.some((square) => mover.includes(square))) {
    throw new InputError("in breakthrough the side to move cannot have a king: it has already won");
  }
  return Position.of({
    variant,
    turn,
    white: setOf(white),
    black: setOf(black),
    kings: setOf(kings),
    counters: parseCounters(text.slice(board.length), pieces, variant),
  });
}

function fenOfHub(position: string): string {
  const lists = COLOURS.map((colour) => {
    const king = LETTERS[colour];
    const items = position
      .slice(1)
      .split("")
      .flatMap((letter, index) =>
        letter.toUpperCase() === king ? [`${letter === king ? "K" : ""}${index + 1}`] : [],
      );
    return king + items.join(",");
  });
  return [position.charAt(0), ...lists].join(":");
}

/** Parses a FEN such as `B:W28,K46:B1-5`. Throws an `InputError` for an impossible position. */
export function parseFen(fen: string, variant: Variant = "international"): Position {
  const text = fen.trim().replace(QUOTED, "$1");
  const bare = HUB_POSITION.test(text) ? fenOfHub(text) : text;
  return at(`bad FEN ${quoted(fen.trim())}`, () => parseBareFen(bare, variant));
}

export function makeFen(position: Position): string {
  const lists = COLOURS.map((colour) => {
    const items = squaresIn(position[colour]).map((square) =>
      contains(position.kings, square) ? `K${square}` : square,
    );
    return LETTERS[colour] + items.join(",");
  });
  return `${LETTERS[position.turn]}:${lists.join(":")}`;
}

/** The FEN of a game's first position, with any counters that it was set up with. */
export function makeStartFen(start: Position): string {
  return makeFen(start) + (start.counters ? makeCounters(start.counters, start.variant) : "");
}

export function withoutCounters(fen: string): string {
  return fen.replace(COUNTERS, "");
}

/** The FEN of a game's first position, or `null` if it is the variant's usual start position. */
export function makeSetUp(start: Position): string | null {
  const { turn, white, black, kings, kingRuns } = start;
  const usual = Position.start(start.variant);
  const same = turn === usual.turn && white === usual.white && black === usual.black;
  return same && kings === 0 && kingRuns === 0 ? null : makeStartFen(start);
}

export function parseSetUp(fen: string | null, variant: Variant): Position {
  return fen === null ? Position.start(variant) : parseFen(fen, variant);
}

/**
 * Parses a FEN that `makeSetUp` wrote. Validation is skipped, because it would take longer than
 * replaying the game.
 */
export function parseStoredFen(fen: string | null, variant: Variant): Placement {
  if (fen === null || fen.includes(":H")) return parseSetUp(fen, variant);
  const blackFrom = fen.lastIndexOf(":");
  return {
    variant,
    turn: fen[0] === "B" ? "black" : "white",
    white: setOf(squaresNamed(fen.slice(0, blackFrom))),
    black: setOf(squaresNamed(fen.slice(blackFrom))),
    kings: setOf(fen.match(/(?<=K)\d+/g)?.map(Number) ?? []),
    kingRuns: 0,
  };
}
