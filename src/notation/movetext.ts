// Numbered moves with their notes, in lines. An archive has millions of moves, so they are copied
// as character codes, with no string for each.

/** Finished PDN text, such as a comment or a variation, that follows so many plies of a line. */
export type Note = readonly [plies: number, text: string];

const SPACE = " ".charCodeAt(0);
const NEWLINE = "\n".charCodeAt(0);
const STRENGTH_MARK = /^[!?]/;

/** Serves every text that fits in it, which saves an allocation for each game. */
const SCRATCH = new Uint16Array(64 * 1024);

/** Copies `text` to `codes` at `at`, and returns where it ends. */
function put(codes: Uint16Array, at: number, text: string): number {
  for (let index = 0; index < text.length; index++) codes[at + index] = text.charCodeAt(index);
  return at + text.length;
}

function roomFor(moves: string, notes: readonly Note[]): Uint16Array {
  // A move has at least four characters with its space, and its number at most twelve.
  const most = notes.reduce((sum, [, text]) => sum + text.length + 1, 4 * (moves.length + 1));
  return most <= SCRATCH.length ? SCRATCH : new Uint16Array(most);
}

/**
 * Bare moves, such as `32-28 19-23`, numbered from `firstPly` (0 is White's first move), with their
 * notes in order. Notes for later plies than the last come at the end.
 * A line that would pass `width` breaks before a note, or a move and its number.
 */
export function makeMovetext(
  moves: string,
  notes: readonly Note[],
  firstPly: number,
  width = Infinity,
): string {
  const codes = roomFor(moves, notes);
  // Every word is written with a space before it. The first space is left out of the result.
  let end = 0;
  let lastSpace = 0;
  let lineBreak = 0;
  let interrupted = true;
  for (let read = 0, plies = 0, nextNote = 0; ;) {
    const note = nextNote < notes.length ? notes[nextNote] : undefined;
    if (note !== undefined && (note[0] === plies || read >= moves.length)) {
      if (!STRENGTH_MARK.test(note[1])) {
        lastSpace = end;
        codes[end++] = SPACE;
        interrupted = true;
      }
      end = put(codes, end, note[1]);
      nextNote++;
    } else if (read < moves.length) {
      lastSpace = end;
      codes[end++] = SPACE;
      const ply = firstPly + plies++;
      if (ply % 2 === 0 || interrupted) end = put(codes, end, moveNumber(ply));
      for (let code; read < moves.length && (code = moves.charCodeAt(read++)) !== SPACE;)
        codes[end++] = code;
      interrupted = false;
    } else {
      return Buffer.from(codes.buffer).toString("utf16le", 2, 2 * end);
    }
    if (end - lineBreak - 1 > width) {
      codes[lastSpace] = NEWLINE;
      lineBreak = lastSpace;
    }
  }
}

function numberText(ply: number): string {
  return `${Math.floor(ply / 2) + 1}${ply % 2 === 0 ? "." : "..."} `;
}

const USUAL_NUMBERS = Array.from({ length: 400 }, (_, ply) => numberText(ply));

function moveNumber(ply: number): string {
  return USUAL_NUMBERS[ply] ?? numberText(ply);
}
