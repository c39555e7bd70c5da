// Reads the moves of a PDN book, from all of its games and variations, by the position in which
// they are played.

import { LIMITS } from "../../input/limits.js";
import { makeMoveText, parseMoveText } from "../../notation/move-text.js";
import { readGame } from "../../notation/pdn-reader.js";
import { moveByMove, type GameText, type Item } from "../../notation/pdn-scanner.js";
import type { Position } from "../../rules/position.js";
import type { Variant } from "../../rules/variant.js";
import { at, InputError } from "../../system/errors.js";

/** A move may be played if its score is at most this far below the best, in hundredths of a man. */
export const NEARLY_EQUAL = 2;

/** The score is in men, for the side that made the move. Programs disagree on the side of `%eval`. */
const SCORE = /\[%book\s+([^\]]*)\]/;
const NUMBER = /^[+-]?\d+(?:\.\d+)?$/;
/** The marks `?` and `??`, and their numeric glyphs. */
const MISTAKE = /^(?:\?\??|\$[24])$/;

export function makeScoreComment(score: number): string {
  return `{[%book ${(score / 100).toFixed(2)}]}`;
}

export interface BookMove {
  /** In hundredths of a man, for the side that moves. */
  score?: number;
  isMistake?: boolean;
}

export interface BookPosition {
  readonly position: Position;
  /** The moves are keyed by their text in strict PDN. */
  readonly moves: Map<string, BookMove>;
}

export interface BookMoves {
  readonly variant: Variant;
  /** The positions are keyed by `Position.key`. */
  readonly positions: ReadonlyMap<string, BookPosition>;
}

function scoreIn(comment: string): number | undefined {
  const written = SCORE.exec(comment)?.[1]?.trim();
  if (written === undefined) return undefined;
  if (NUMBER.test(written)) return Math.round(100 * Number(written));
  throw new InputError("a score is written in men, like [%book -0.05]");
}

class BookReader {
  readonly positions = new Map<string, BookPosition>();

  constructor(private readonly file: string) {}

  addLine(items: readonly Item[], start: Position): void {
    let position = start;
    let last: { before: Position; entry: BookMove; line: number } | undefined;
    for (const item of items) {
      if (item.kind === "move") {
        const before = position;
        const move = at(`${this.file}:${item.line}`, () => parseMoveText(before, item.text));
        last = { before, entry: this.entryOf(before, makeMoveText(before, move)), line: item.line };
        position = before.play(move);
      } else if (item.kind === "variation") this.addLine(item.items, last?.before ?? start);
      else if (last === undefined) continue;
      else if (item.kind === "glyph" && MISTAKE.test(item.text)) last.entry.isMistake = true;
      else if (item.kind === "comment")
        last.entry.score ??= at(`${this.file}:${last.line}`, () => scoreIn(item.text));
    }
  }

  private entryOf(position: Position, move: string): BookMove {
    const known = this.positions.get(position.key) ?? { position, moves: new Map() };
    if (this.positions.set(position.key, known).size > LIMITS.ownBookPositions) {
      throw new InputError(
        `${this.file}: a book to play from is limited to ${LIMITS.ownBookPositions.toLocaleString("en")} positions`,
      );
    }
    const entry: BookMove = known.moves.get(move) ?? {};
    known.moves.set(move, entry);
    return entry;
  }
}

/** A bad move is an error, because skipping it would change the user's book. */
export function readBookMoves(games: Iterable<GameText>, file: string): BookMoves {
  const reader = new BookReader(file);
  let variant: Variant | undefined;
  for (const text of games) {
    const { items } = moveByMove(text);
    const bare = items.filter(({ kind }) => kind === "move" || kind === "setup");
    const reading = readGame({ ...text, items: bare }, variant ?? "international");
    if (reading.kind === "rejected")
      throw new InputError(`${file}:${reading.fault.line}: ${reading.fault.reason}`);
    const { start } = reading.game;
    variant ??= start.variant;
    if (start.variant !== variant) {
      throw new InputError(
        `${file}:${text.line}: this game is ${start.variant}, but the first one is ${variant}`,
      );
    }
    reader.addLine(items, start);
  }
  if (variant === undefined || reader.positions.size === 0)
    throw new InputError(`${file}: no moves found; a book to play from is PDN`);
  return { variant, positions: reader.positions };
}

/** Leaves out the moves that are marked as mistakes, or whose scores are not nearly the best. */
export function playableMoves({ moves }: BookPosition): string[] {
  const sound = [...moves].filter(([, { isMistake }]) => isMistake !== true);
  const best = Math.max(...sound.map(([, { score = -Infinity }]) => score));
  return sound.filter(([, { score = best }]) => score >= best - NEARLY_EQUAL).map(([move]) => move);
}
