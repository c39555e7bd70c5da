// Title lines, such as "Visser,A. - Smit,B." or "Club championship, 17-09-2021", which people write
// above a game in place of tags. They are not PDN, and their numbers must not be read as moves.

const LINE = /[^\n]{0,400}\n/y;
const DATE = /\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}|\d\d-\d\d-\d\d/g;
const LETTER = /(?![xX])\p{L}/u;
/** Matches a tag, comment, FEN, first move, numbered move, two moves in a row or algebraic move. */
const PDN =
  /^\s*(?:[[%#]|\/\/)|\[\w+\s*["“”„]|\{|\/\s*FEN|3[1-5] ?[-x]? ?(?:2[6-9]|30)|\d\.+ ?\d\d? ?[-x]|\d[-x]\w+\s+\d+[-x]|\b[a-l]\d\d?[-x:]?[a-l]\d/;
const FIRST_MOVE = /\s*0?1 ?\.(?!\s*[.…])/y;
const MAX_TITLE_LINES = 10;

/** The line that starts at `offset`, with its line end, if it is a title. */
export function titleAt(text: string, offset: number): string | undefined {
  if (text[offset] === "[" || text[offset] === "\n") return undefined;
  LINE.lastIndex = offset;
  const line = LINE.exec(text)?.[0] ?? "";
  const undated = line.replace(DATE, " ");
  const isProse = LETTER.test(undated) || (undated !== line && !/\d[-x]\d/.test(undated));
  return isProse && !PDN.test(undated) ? line : undefined;
}

/** Whether title lines start at `offset`, and a game's first move follows them. */
export function titlesNewGame(text: string, offset: number): boolean {
  for (let lines = 0, title; lines < MAX_TITLE_LINES && (title = titleAt(text, offset)); lines++) {
    offset += title.length;
    FIRST_MOVE.lastIndex = offset;
    if (FIRST_MOVE.test(text)) return true;
  }
  return false;
}
