// Books that are plain lists: on each line a position, some moves, or a position and then moves.

import { InputError, quoted } from "../input/errors.js";
import { HUB_POSITION } from "../notation/fen.js";
import { MOVE_PATTERN } from "../notation/move-text.js";
import type { GameText } from "../notation/pdn-scanner.js";
import { scanText } from "../notation/pdn-stream.js";

/** A semicolon that leads to a move is a spreadsheet's separator, and starts no comment. */
const COMMENT = /\{[^{}]*\}|(?:^|[\s,;"])(?:#|%|\/\/).*|^\s*;\s.*|;(?!"?(?:\d\d?[-x.]|[WB]:)).*/g;
/** A spreadsheet quotes a cell that holds commas, and pads its rows with separators. */
const PADDING = /^[\s",;]+|(?<![\s",;])[\s",;]+$/g;
/** Anything that is meant for a FEN, after a label or a row number if there is one. */
const FEN_START = /^(?:FEN[\s:="]*|\d+[.):,;\s"]+)?(?=[A-Z?]\s*:\s*(?:[WB:]|K?\d))/i;
/** Where a FEN gives way to moves, a result or a name. A bare number there may be a square, so it does not. */
const AFTER_FEN = /[";]|(?<=[\d.])[\s,]\s*(?=\*|(?!K\s*\d)\p{L}{2})|(?<=[\d.])\s+(?=\d\d?[-x.])/iu;
const NUMBERED = /\d ?\.+\s*\d\d?\s*[-x]/;
const NUMBERED_FROM_ONE = /^(?:\D*|\d+[):,;\s]+)0?1 ?\.(?!\s*\.)/;
const ENDS_IN_RESULT = /(?:\*|\b(?:2-0|1-1|0-2|1-0|0-1|1\/2-1\/2))$/;

function contentOf(line: string): string {
  return line.replace(COMMENT, " ").replace(PADDING, "");
}

function positionIn(content: string): { fen: string; rest: string } | undefined {
  const [word = ""] = content.split(/[\s",;]/, 1);
  if (HUB_POSITION.test(word)) return { fen: word, rest: content.slice(word.length) };
  const label = FEN_START.exec(content)?.[0];
  if (label === undefined) return undefined;
  const text = content.slice(label.length);
  const end = AFTER_FEN.exec(text)?.index ?? text.length;
  return { fen: text.slice(0, end), rest: text.slice(end) };
}

/** Whether a book that starts with this text has an opening on each line, and is not PDN that runs over lines. */
export function isList(head: string): boolean {
  if (/^\s*\[\w+\s*"/m.test(head)) return false;
  const lines = head.split("\n").map(contentOf);
  if (lines.some((line) => line.includes("{"))) return false;
  if (lines.some((line) => positionIn(line) !== undefined)) return true;

  const played = lines.filter((line) => MOVE_PATTERN.test(line));
  if (played.length === 0) return false;
  if (played.every((line) => ENDS_IN_RESULT.test(line))) return true;
  if (played.some((line) => NUMBERED.test(line)))
    return played.every((line) => NUMBERED_FROM_ONE.test(line));
  return !lines.some((line) => ENDS_IN_RESULT.test(line));
}

/** The openings on one line of a list, as PDN games. Until the first of them, a line may be a title. */
export function openingsOn(text: string, line: number, mayBeTitle: boolean): GameText[] {
  const content = contentOf(text);
  const position = positionIn(content);
  if (position !== undefined) {
    const [game] = position.rest === "" ? [] : scanText(position.rest, line);
    const { items = [], fault } = game ?? {};
    return [{ line, tags: [["FEN", position.fen]], items, terminator: undefined, fault }];
  }
  if (
    content === "" ||
    content === "*" ||
    (mayBeTitle && !/\d\s*[-x×:]\s*\d|:\s*[WB]K?\d|\d,\d|^\[|^\w{40}/.test(content))
  )
    return [];
  const games = scanText(content, line);
  const isOpening = ({ tags, items, fault }: GameText): boolean =>
    fault !== undefined || items.length > 0 || tags.some(([name]) => name === "FEN");
  if (games.length > 0 && games.every(isOpening)) return games;
  throw new InputError(`${quoted(content)} is neither a FEN nor moves; start a comment with #`);
}
