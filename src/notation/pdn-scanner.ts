// Splits the text of one PDN game into its parts. It does not check whether moves are legal.

import { LIMITS } from "../input/limits.js";
import { quoted } from "../system/errors.js";
import { MOVE_PATTERN } from "./move-text.js";
import { GRADED_DRAW, type Tag } from "./pdn-tags.js";
import { titleAt, titlesNewGame } from "./pdn-titles.js";

export type Item =
  | { readonly kind: "move"; readonly text: string; readonly line: number }
  /** Several consecutive moves of the main line, with their move numbers. See `PLAIN_MOVES`. */
  | { readonly kind: "moves"; readonly text: string; readonly line: number }
  | { readonly kind: "setup"; readonly text: string; readonly line: number }
  | { readonly kind: "comment"; readonly text: string }
  /** A mark such as `!` or `?`, or a numeric annotation glyph such as `$1`. */
  | { readonly kind: "glyph"; readonly text: string }
  | { readonly kind: "variation"; readonly items: readonly Item[] };

export interface Fault {
  readonly line: number;
  readonly reason: string;
}

export interface GameText {
  /** The line on which the game starts. */
  readonly line: number;
  readonly tags: readonly Tag[];
  readonly items: readonly Item[];
  /** The result that closed the game, if one did. */
  readonly terminator: string | undefined;
  /** The first thing that makes the game unreadable. */
  readonly fault: Fault | undefined;
  /** The line number of the first free-text title above the game. Titles are skipped. */
  readonly titleLine?: number;
  /** The first line with words or signs that were skipped, because they are not in braces. */
  readonly skippedLine?: number;
}

const TAG = /\[\s*([A-Za-z]\w*)\s*"((?:[^"\\]|\\.){0,4000})"\s*\]/sy;
/**
 * Matches a malformed tag: unescaped, curly or missing quotes, or a value that ends in a backslash.
 * A value stops at the start of another tag, so a line of unclosed tags is scanned only once.
 */
const SLOPPY_TAG =
  /\[\s*([A-Za-z]\w*)(?:\s*["“”„]((?:(?!\[\s*\w+\s*["“”„])[^\n])*?)["“”] *| +(?! )([^[\]\n"]*))\]/y;
/** The program Horizon writes no space between a result and the next game's first move number. */
const RESULT = /(?:2-0|1-1|0-2|1-0|0-1|0-0|1\/2-1\/2|½-½)(?:(?!\d)|(?=01\.))/y;
const SPACED_RESULT = /^(?:2-0|1-1|0-2|1-0|0-1|0-0)$/;
const OTHER_DRAW = new RegExp(`${GRADED_DRAW.source}|(?:1/2|½) ?[-–] ?(?:1/2|½)`, "y");
/** The number of White's first move, at the start of a line. */
const FIRST_MOVE = /(?<=\n[ \t]{0,40})0?1 ?\.(?!\s*[.…])/y;
const MOVE_NUMBER = /\d+ ?[.…]+/y;
const MOVE = new RegExp(MOVE_PATTERN.source, "y");
/**
 * Matches many moves at once, for speed, if each has only two squares. The text after each move
 * must show that the move is complete and does not end the game. `1-1` is a result, not a move.
 */
const PLAIN_MOVES =
  /(?:[ \n]*(?:\d+\.+[ \n]*)?(?!1[-x]1\D)[1-9]\d?[-x][1-9]\d?(?=[ \n]+[\d{*])){1,500}/y;
const SIGNLESS_MOVE = /([0-5]\d)([0-5]\d)(?![\w/-])/y;
const ALGEBRAIC_MOVE = /[a-l]\d\d?[-x:]?[a-l]\d/y;
const BROKEN_MOVE = /\w{0,2}\d[-x]\w{0,3}(?![\w-])|\w{0,2}[-x]\d\d?(?![\w-])/y;
const GLYPH = /[!?]+|\(([!?]+)\)|\$\d+/y;
const SETUP = /\/\s*FEN\s*"([^"]{0,4000})"\s*\//y;
const LINE_COMMENT = /%[^\n]*/y;
/** A line that starts with `#` or `//`. It is not valid PDN, but between games it is a comment. */
const HEADING = /(?:#|\/\/) \p{L}[^\n]*/uy;
/** The players' clock times, as printed after a result: `(1.20/2.20)`. */
const TIMES_USED = /\(\d\d?[.:]\d\d ?[/-] ?\d\d?[.:]\d\d\)/y;
const NEXT_GAME = /\s*(?:\[|$)/y;
/** Matches an unknown word. Its length is limited, because each letter uses stack space. */
const STRAY = /[\p{L}\d][\p{L}\d-]{0,4000}|[^]/uy;
const MEANINGFUL = /[\p{L}+=±∓]/u;
/** A comment after a result belongs to that game if it ends the result's line, or the whole text. */
const CLOSING_COMMENT =
  /[ \t]{0,80}\{([^{}]{0,4000})\}(?=[ \t]{0,80}[\r\n])|\s{0,80}\{([^{}]{0,4000})\}(?=\s*$)/y;
const CLOSE_OR_TAG_LINE = /\}|\n[ \t]*\[[A-Z]\w*\s*"/g;
const BRACE = /[{}]/g;
const SPACE = /\s*/y;

const TOO_DEEP = `variations are limited to ${LIMITS.variationNesting} levels`;

function countLines(text: string): number {
  let lines = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

function matchFrom(text: string, offset: number, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/**
 * Finds the end of the comment that opens at `offset`. If another game's tags and a `{` come before
 * any `}`, the comment was never closed, and it ends before those tags.
 */
function commentEnd(text: string, offset: number): { end: number; closed: boolean } {
  const end = matchFrom(text, offset, CLOSE_OR_TAG_LINE)?.index ?? text.length;
  const brace = matchFrom(text, end, BRACE);
  return brace?.[0] === "}" ? { end: brace.index, closed: true } : { end, closed: false };
}

function afterSpace(text: string, offset: number): number {
  return offset + (matchFrom(text, offset, SPACE)?.[0].length ?? 0);
}

export function isPlay({ kind }: Item): boolean {
  return kind === "move" || kind === "moves";
}

/** Returns the same game, with each `moves` item split into one item for each move. */
export function moveByMove(game: GameText): GameText {
  const items = game.items.flatMap((item): Item | Item[] => {
    if (item.kind !== "moves") return item;
    return item.text.split("\n").flatMap((row, index) =>
      (row.match(/\d+[-x]\d+/g) ?? []).map((text): Item => ({
        kind: "move",
        text,
        line: item.line + index,
      })),
    );
  });
  return { ...game, items };
}

/** Scans from `offset` to the end of one game, or of the text. */
export class GameScanner {
  private readonly tags: Tag[] = [];
  private readonly tagNames = new Set<string>();
  private readonly main: Item[] = [];
  /** The line of moves that is being scanned, and the enclosing lines if it is a variation. */
  private items: Item[] = this.main;
  private readonly outer: Item[][] = [];
  /** The number of open variations beyond the nesting limit, needed to find the game's end. */
  private excessLevels = 0;
  private firstLine: number | undefined;
  private lastTagLine = 0;
  private inBody = false;
  private taggedResult: string | undefined;
  private terminator: string | undefined;
  private fault: Fault | undefined;
  private titleLine: number | undefined;
  private skippedLine: number | undefined;
  private ended = false;

  constructor(
    private readonly text: string,
    public offset: number,
    public line: number,
  ) {}

  /** The game, or `undefined` if nothing but comments and stray text was left. */
  scan(): GameText | undefined {
    if (this.offset === 0 && this.line === 1) this.skipTitles();
    while (!this.ended && this.offset < this.text.length) this.step();
    if (this.firstLine === undefined) return undefined;
    if (this.outer.length > 0) this.fail("a variation is never closed");
    const { tags, main: items, terminator, fault, titleLine, skippedLine } = this;
    return { line: this.firstLine, tags, items, terminator, fault, titleLine, skippedLine };
  }

  private step(): void {
    const character = this.text.charAt(this.offset);
    if (character === " ") this.offset++;
    else if (character >= "0" && character <= "9") this.number();
    else if (character === "\n") this.nextLine();
    else if (character === "[") this.tag();
    else if (character === "{") this.comment();
    else if (character === "*") this.terminate("*");
    else if (character === ")") this.closeVariation();
    else this.other(character);
  }

  private peek(pattern: RegExp): RegExpExecArray | null {
    return matchFrom(this.text, this.offset, pattern);
  }

  /**
   * Returns the text that `pattern` matches at the offset. This is faster than `peek`, because it
   * does not extract capture groups.
   */
  private span(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    return pattern.test(this.text) ? this.text.slice(this.offset, pattern.lastIndex) : undefined;
  }

  private advance(over: string): void {
    this.offset += over.length;
    this.line += countLines(over);
  }

  private nextLine(): void {
    // A game without tags or a result ends at a blank line, if the next game's title comes next.
    const bare = this.inBody && this.tags.length === 0 && this.outer.length === 0;
    this.ended =
      bare && this.text[this.offset - 1] === "\n" && titlesNewGame(this.text, this.offset + 1);
    if (this.ended) return;
    this.offset++;
    this.line++;
    if (this.firstLine === undefined) this.skipTitles();
  }

  private skipTitles(): void {
    for (let title; (title = titleAt(this.text, this.offset)) !== undefined; this.advance(title))
      this.titleLine ??= this.line;
  }

  private fail(reason: string): void {
    this.firstLine ??= this.line;
    this.fault ??= { line: this.line, reason };
  }

  private enterBody(): void {
    this.firstLine ??= this.line;
    this.inBody = true;
  }

  private tag(): void {
    const found = this.peek(TAG) ?? this.peek(SLOPPY_TAG);
    const name = found?.[1];
    if (found === null || name === undefined) return this.brokenTag();
    const whole = found[0];
    const value = found[2] ?? found[3] ?? "";

    // Without a final result, a game ends at a tag after its moves, or at a second block of tags.
    const apart = this.line > this.lastTagLine + 1 || name === "Event" || name === "FEN";
    const secondHeader = apart && this.tagNames.has(name);
    if (this.inBody && found[3] !== undefined) return this.advance(whole);
    this.ended = this.inBody || secondHeader;
    if (this.ended) return;

    this.firstLine ??= this.line;
    this.tags.push([name, value.includes("\\") ? value.replace(/\\(["\\])/g, "$1") : value]);
    this.tagNames.add(name);
    if (name === "Result") this.taggedResult ??= value;
    this.advance(whole);
    this.lastTagLine = this.line;
  }

  private brokenTag(): void {
    const rest = this.span(/\[\s*[A-Za-z]\w*\s*"[^\n]*/y);
    this.ended = rest !== undefined && this.inBody;
    if (this.ended) return;
    if (rest !== undefined) this.fail(`the tag ${quoted(rest)} is not closed`);
    this.advance(rest ?? "[");
  }

  private comment(): void {
    const { end, closed } = commentEnd(this.text, this.offset);
    const text = this.text.slice(this.offset + 1, end);
    if (!closed) {
      this.fail("a comment is never closed");
      this.advance(`{${text}`);
      this.ended = true;
      return;
    }
    this.items.push({ kind: "comment", text });
    this.advance(`{${text}}`);
  }

  /** Whether move 1 appears again. This is how games without tags or results are separated. */
  private startsAgain(): boolean {
    const bare = this.inBody && this.tags.length === 0 && this.outer.length === 0;
    return (
      bare && this.span(FIRST_MOVE) !== undefined && this.main.some(({ kind }) => kind === "move")
    );
  }

  private number(): void {
    const inMainLine = this.tags.length > 0 && this.outer.length === 0;
    const moves = inMainLine ? this.span(PLAIN_MOVES) : undefined;
    if (moves !== undefined) {
      this.enterBody();
      this.items.push({ kind: "moves", text: moves, line: this.line });
      return this.advance(moves);
    }
    if (this.text.charAt(this.offset) <= "1") {
      const draw = this.span(OTHER_DRAW);
      if (draw !== undefined) return this.terminate(draw);
      this.ended = this.startsAgain();
      if (this.ended) return;
    }
    const moveNumber = this.span(MOVE_NUMBER);
    if (moveNumber !== undefined) return this.advance(moveNumber);
    const result = this.span(RESULT);
    if (result !== undefined) return this.terminate(result);
    const move = this.span(MOVE);
    if (move !== undefined) return this.move(move);

    const signless = this.firstLine === undefined ? null : this.peek(SIGNLESS_MOVE);
    if (signless === null) return this.stray();
    this.enterBody();
    this.items.push({ kind: "move", text: `${signless[1]}-${signless[2]}`, line: this.line });
    this.advance(signless[0]);
  }

  private move(text: string): void {
    if (text.charCodeAt(1) < 48 || text.charCodeAt(1) > 57) {
      const bare = text.replace(/\s/g, "").replace(/\D/, "-");
      if (SPACED_RESULT.test(bare)) return this.terminate(text, bare);
    }
    const line = this.line;
    this.advance(text);
    // Other ways of scoring give results such as 4-6, which look like moves.
    if (text === this.taggedResult && this.span(NEXT_GAME) !== undefined)
      return this.terminate("", text);
    this.firstLine ??= line;
    this.inBody = true;
    this.items.push({ kind: "move", text, line });
  }

  /** Ends the game at a result, unless the result is inside a variation or outside any game. */
  private terminate(text: string, result = text): void {
    this.advance(text);
    if (this.firstLine === undefined || (this.outer.length > 0 && this.closesSoon())) return;
    this.terminator = result;
    this.ended = true;
    for (let closing; (closing = this.peek(CLOSING_COMMENT)) !== null; this.advance(closing[0]))
      this.main.push({ kind: "comment", text: closing[1] ?? closing[2] ?? "" });
  }

  private closesSoon(): boolean {
    const next = afterSpace(this.text, this.offset);
    if (this.text[next] !== "{") return this.text[next] === ")";
    const { end, closed } = commentEnd(this.text, next);
    return closed && this.text[afterSpace(this.text, end + 1)] === ")";
  }

  private openVariation(): void {
    this.offset++;
    if (this.outer.length === LIMITS.variationNesting) {
      this.excessLevels++;
      return this.fail(TOO_DEEP);
    }
    const items: Item[] = [];
    this.items.push({ kind: "variation", items });
    this.outer.push(this.items);
    this.items = items;
  }

  private closeVariation(): void {
    if (this.excessLevels > 0) this.excessLevels--;
    else this.items = this.outer.pop() ?? this.items;
    this.offset++;
  }

  private other(character: string): void {
    const glyph = this.peek(GLYPH);
    if (glyph !== null) {
      if (this.inBody) this.items.push({ kind: "glyph", text: glyph[1] ?? glyph[0] });
      return this.advance(glyph[0]);
    }
    if (character === "(" && this.firstLine !== undefined) return this.openVariation();
    const setup = this.peek(SETUP);
    if (setup !== null) {
      this.enterBody();
      this.items.push({ kind: "setup", text: setup[1] ?? "", line: this.line });
      return this.advance(setup[0]);
    }
    const draw = this.span(OTHER_DRAW);
    if (draw !== undefined) return this.terminate(draw);
    const remark =
      this.span(LINE_COMMENT) ??
      (this.firstLine === undefined ? (this.span(HEADING) ?? this.span(TIMES_USED)) : undefined);
    return remark === undefined ? this.stray() : this.skip(remark);
  }

  private skip(text: string): void {
    if (MEANINGFUL.test(text)) this.skippedLine ??= this.line;
    this.advance(text);
  }

  /** Skips unknown text. Text that looks like a move is an error, so that no move is lost. */
  private stray(): void {
    const algebraic = this.span(ALGEBRAIC_MOVE);
    const broken = this.firstLine === undefined ? undefined : this.span(BROKEN_MOVE);
    if (algebraic !== undefined) {
      this.enterBody();
      this.fail("its squares are algebraic, so it is not a 10x10 game");
    } else if (broken !== undefined) {
      this.enterBody();
      this.fail(`cannot read the move ${quoted(broken)}`);
    }
    this.skip(this.span(STRAY) ?? " ");
  }
}
