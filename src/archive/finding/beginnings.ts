// Parses the opening moves that a user gives as a filter.

import { makeSetUp } from "../../notation/fen.js";
import { MOVE_PATTERN } from "../../notation/move-text.js";
import { readGame, type CheckedGame } from "../../notation/pdn-reader.js";
import { scanText } from "../../notation/pdn-stream.js";
import type { Variant } from "../../rules/variant.js";
import type { Beginning } from "../../store/finding/filter.js";
import { InputError, quoted } from "../../system/errors.js";

/** PDN has no commas between moves, but people type them. Commas within a FEN tag are kept. */
const COMMA_BETWEEN_MOVES = /,(?![^[]*\])/g;

/**
 * Matches tags, comments, moves, results and move numbers. Any other text is an error, because the
 * PDN reader would silently skip a mistyped move.
 */
const UNDERSTOOD = new RegExp(
  String.raw`\[[^[\]]*\]|\{[^{}]*\}|${MOVE_PATTERN.source}|\d{1,3}\.|[.…*!?,()]`,
  "g",
);

/** Parses a sequence of moves in PDN. Move numbers, a FEN tag and `fen` are all optional. */
export function readLine(text: string, variant: Variant, fen?: string): CheckedGame {
  const [stray] = /\S+/.exec(text.replace(UNDERSTOOD, " ")) ?? [];
  if (stray !== undefined)
    throw new InputError(`${quoted(stray)} is not a move; write it like 32-28 or 28x19`);
  const [written, another] = scanText(text.replace(COMMA_BETWEEN_MOVES, " "));
  const tags = [...(fen === undefined ? [] : [["FEN", fen] as const]), ...(written?.tags ?? [])];
  const reading =
    written && another === undefined ? readGame({ ...written, tags }, variant) : undefined;
  if (reading?.kind === "rejected") throw new InputError(reading.fault.reason);
  if (reading === undefined || (reading.game.plies === 0 && makeSetUp(reading.game.start) === null))
    throw new InputError(`${quoted(text)} is not a line of moves; write it like "32-28 19-23"`);
  if (reading.game.doubt !== undefined) throw new InputError(reading.game.doubt.reason);
  return reading.game;
}

/**
 * Converts an opening to a FEN and moves as the database stores them, once for each variant in
 * which it is legal. Throws only if it is illegal in all these variants.
 */
export function beginningsOf(opening: string, variants: readonly Variant[]): Beginning[] {
  const refusals: InputError[] = [];
  const forms = variants.flatMap((variant) => {
    try {
      const { start, moves } = readLine(opening, variant);
      return [{ fen: makeSetUp(start), moves }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
      return [];
    }
  });
  if (forms.length === 0 && refusals[0] !== undefined) throw refusals[0];
  return forms;
}
