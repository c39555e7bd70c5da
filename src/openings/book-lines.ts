// Reads books that are plain lists. Each line has a position, moves, or a position and moves.

import { HUB_POSITION } from "../notation/fen.js";
import { MOVE_PATTERN } from "../notation/move-text.js";
import type { GameText } from "../notation/pdn-scanner.js";
import { scanText } from "../notation/pdn-stream.js";
import { InputError, quoted } from "../system/errors.js";

/** Matches a comment. A semicolon before a move or a FEN is a spreadsheet separator instead. */
const COMMENT = /\{[^{}]*\}|(?:^|[\s,;"])(?:#|%|\/\/).*|^\s*;\s.*|;(?!"?(?:\d\d?[-x.]|[WB]:)).*/g;
/** Matches the quotes and separators that a spreadsheet adds at either end of a row. */
const PADDING = /^[\s",;]+|(?<![\s",;])[\s",;]+$/g;
/** Matches the start of a FEN (even an invalid one), or a FEN after a name or a row number. */
const FEN_START = /^[A-Z?]\s*:\s*(?:[WB:]|K?\d)|(?<![\w:])[WB]:[WB]K?\d/i;
const FEN_CELL = /[,;\t]"?[WB]:[WB]K?\d/;
/**
 * Matches the end of a FEN that is followed by moves, a result or a name. A plain number may be a
 * square, so it counts as part of the FEN.
 */
const AFTER_FEN =
  /[";]|(?<=[\d.])(?:[\s,]\s*(?=\*|(?![KWB]\s*[\d:K])\p{L}{2})|\s+(?=\d\d?[-x.]|(?![KWB])\p{L}))/iu;
/** Matches a label such as "Ballot 12: ", whose number and colon could be read as a capture. */
const LABEL = /^\p{L}[\p{L} ]*\d*:\s/u;
const DATE = /\d{4}-\d\d(?:-?\d\d)?|\d\d?-\d\d?-\d{4}/g;
/** Matches text that cannot be a title: moves without `-` or `x`, or a bad position or tag. */
const NO_TITLE = /^\d{4}\s+\d{4}|:\s*[WB]K?\d|\d,\d|^\[|^\w{40}/;
const FIRST_MOVE = /^\D*3[1-5]\s*-\s*(?:2[6-9]|30)/;
const ROW_NUMBER = /^\d+\.\s*/;
const NUMBERED = /\d ?\.+\s*\d\d?\s*[-x]/;
const NUMBERED_FROM_ONE = /^(?:\D*|\d+[):,;\s]+)0?1 ?\.(?!\s*\.)/;
const ENDS_IN_RESULT = /(?:\*|\b(?:2-0|1-1|0-2|1-0|0-1|1\/2-1\/2))$/;

function contentOf(line: string): string {
  const content = line.replace(COMMENT, " ").replace(PADDING, "");
  // A `;` or `#` in a name must not start a comment, which would hide the FEN in the next cell.
  const isName = content !== "" && !FEN_START.test(content) && !holdsMoves(content);
  const cell = isName ? line.search(FEN_CELL) : -1;
  if (cell >= 0) return contentOf(line.slice(cell + 1));
  return /^[WB]\s*:/i.test(content) ? content : content.replace(LABEL, "");
}

function positionIn(content: string): { fen: string; rest: string } | undefined {
  const [word = ""] = content.split(/[\s",;]/, 1);
  if (HUB_POSITION.test(word)) return { fen: word, rest: content.slice(word.length) };
  const start = FEN_START.exec(content)?.index;
  if (start === undefined) return undefined;
  const text = content.slice(start);
  const end = AFTER_FEN.exec(text)?.index ?? text.length;
  return { fen: text.slice(0, end), rest: text.slice(end) };
}

function holdsMoves(content: string): boolean {
  return MOVE_PATTERN.test(content.replace(DATE, ""));
}

/**
 * Whether the numbers that start the lines are row numbers rather than move numbers. More than two
 * plies after a number show that it is not a move number.
 */
function hasRowNumbers(lines: readonly string[]): boolean {
  const rows = lines.map((line) => line.replace(ROW_NUMBER, ""));
  return (
    lines.every((line) => ROW_NUMBER.test(line)) &&
    rows.every((row) => FIRST_MOVE.test(row) && !NUMBERED.test(row)) &&
    rows.some((row) => row.split(MOVE_PATTERN).length > 3)
  );
}

/** Whether a book that starts with `head` has one opening per line, unlike multi-line PDN. */
export function isList(head: string): boolean {
  if (/^\s*\[\w+\s*"/m.test(head)) return false;
  const lines = head.split("\n").map(contentOf);
  if (lines.some((line) => line.includes("{"))) return false;
  if (lines.some((line) => positionIn(line) !== undefined)) return true;

  const played = lines.filter(holdsMoves);
  if (played.length === 0) return false;
  const ended = played.map((line) => ENDS_IN_RESULT.test(line));
  if (ended.every(Boolean)) return true;
  if (played.some((line) => NUMBERED.test(line)))
    return played.every((line) => NUMBERED_FROM_ONE.test(line)) || hasRowNumbers(played);
  if (!lines.some((line) => ENDS_IN_RESULT.test(line))) return true;
  // A PDN file would end with a result. In a list, every line starts with a first move.
  return !ENDS_IN_RESULT.test(head.trimEnd()) && played.every((line) => FIRST_MOVE.test(line));
}

/** Parses the openings on one line of a list. A line before the first opening may be a title. */
export function openingsOn(text: string, line: number, mayBeTitle: boolean): GameText[] {
  const content = contentOf(text);
  const position = positionIn(content);
  if (position !== undefined) {
    if (FEN_START.test(position.rest)) throw new InputError("put each FEN on a line of its own");
    const [game] = position.rest === "" ? [] : scanText(position.rest, line);
    const { items = [], fault } = game ?? {};
    return [{ line, tags: [["FEN", position.fen]], items, terminator: undefined, fault }];
  }
  const isTitle = mayBeTitle && !holdsMoves(content) && !NO_TITLE.test(content);
  if (content === "" || content === "*" || isTitle) return [];
  const games = scanText(content, line);
  const isOpening = ({ tags, items, fault }: GameText): boolean =>
    fault !== undefined || items.length > 0 || tags.some(([name]) => name === "FEN");
  if (games.length > 0 && games.every(isOpening)) return games;
  throw new InputError(`${quoted(content)} is neither a FEN nor moves; start a comment with #`);
}
