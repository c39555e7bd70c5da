import { LIMITS, megabytes } from "../input/limits.js";
import { GameScanner, type GameText } from "./pdn-scanner.js";

/** A game counts as complete only with this much text after it, so that no token is cut short. */
const LOOKAHEAD = 8192;

/** Where reading resumes after an oversized game: at the first tag of the next game. */
const NEXT_HEADER = /[^\]\s]\s{0,40}\n[ \t]{0,40}(?=\[[A-Z]\w*\s*")/;

function oversized(line: number): GameText {
  const reason = `a game is limited to ${megabytes(LIMITS.pdnGameBytes)}`;
  return { line, tags: [], items: [], terminator: undefined, fault: { line, reason } };
}

/** Splits PDN text, which may arrive cut anywhere, into games. Memory is bounded by one game. */
class GameSplitter {
  private text = "";
  private skipping = false;
  /** An incomplete game is scanned again at this text length, which doubles with each attempt. */
  private wanted = 0;

  constructor(private line = 1) {}

  *take(piece: string, last: boolean): Generator<GameText> {
    this.text += piece;
    if (this.skipping) this.skip();
    if (this.skipping || (!last && this.text.length < this.wanted)) return;

    let offset = 0;
    for (;;) {
      const scanner = new GameScanner(this.text, offset, this.line);
      const game = scanner.scan();
      const whole = last || scanner.offset + LOOKAHEAD <= this.text.length;
      const tooLong = scanner.offset - offset > LIMITS.pdnGameBytes;
      if (!whole && !tooLong) break;

      offset = scanner.offset;
      this.line = scanner.line;
      if (game !== undefined) yield tooLong ? oversized(game.line) : game;
      this.skipping = game !== undefined && offset === this.text.length;
      if (offset === this.text.length) break;
    }
    this.text = this.text.slice(offset);
    this.wanted = Math.min(2 * this.text.length, LIMITS.pdnGameBytes + LOOKAHEAD);
  }

  private skip(): void {
    const header = NEXT_HEADER.exec(this.text);
    const end =
      header === null ? Math.max(0, this.text.length - 100) : header.index + header[0].length;
    this.line += this.text.slice(0, end).split("\n").length - 1;
    this.text = this.text.slice(end);
    this.skipping = header === null;
  }
}

/** Scans PDN text that arrives in chunks. After each chunk, yields the games that are complete. */
export async function* scanGames(
  pieces: AsyncIterable<string>,
): AsyncGenerator<Iterable<GameText>> {
  const splitter = new GameSplitter();
  for await (const piece of pieces) yield splitter.take(piece, false);
  yield splitter.take("\n", true);
}

/** Scans one game at a time, because the games of a large file may not all fit in memory. */
export function scanLazily(text: string, firstLine = 1): Generator<GameText> {
  return new GameSplitter(firstLine).take(text, true);
}

export function scanText(text: string, firstLine = 1): GameText[] {
  return [...scanLazily(text, firstLine)];
}
