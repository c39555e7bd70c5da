// Writes PDN as UTF-8. An archive has millions of moves, so they are copied as bytes, without a
// string for each.

/** Formatted PDN text, such as a comment or a variation, and the number of plies before it. */
export type Note = readonly [plies: number, text: string];

const SPACE = " ".charCodeAt(0);
const NEWLINE = "\n".charCodeAt(0);
const DOT = ".".charCodeAt(0);
const ZERO = "0".charCodeAt(0);
const LAST_ASCII = 127;
const SHORT_TEXT = 32;

/** The maximum number of bytes that UTF-8 needs for one UTF-16 code unit. */
const CHARACTER_BYTES = 3;
/** The length of the shortest move text, such as `1-6`. */
const SHORTEST_MOVE = 3;
/**
 * The maximum factor by which move numbers enlarge the text. A move and its space take at least
 * four bytes, and a move number adds at most twelve.
 */
const MOVETEXT_GROWTH = 4;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function encodeAt(bytes: Uint8Array, at: number, text: string): number {
  return at + encoder.encodeInto(text, bytes.subarray(at)).written;
}

function isStrengthMark(note: string): boolean {
  return note.startsWith("!") || note.startsWith("?");
}

/** Writes `12. ` for a White move or `12... ` for a Black move. Returns the next offset. */
function putMoveNumber(bytes: Uint8Array, at: number, ply: number): number {
  const number = (ply >> 1) + 1;
  if (number >= 100) at = putText(bytes, at, String(Math.trunc(number / 100)));
  if (number >= 10) bytes[at++] = ZERO + (Math.trunc(number / 10) % 10);
  bytes[at++] = ZERO + (number % 10);
  bytes[at++] = DOT;
  if (ply % 2 === 1) {
    bytes[at++] = DOT;
    bytes[at++] = DOT;
  }
  bytes[at++] = SPACE;
  return at;
}

/** Writes `text` and returns the next offset. For short text, a loop beats the encoder. */
function putText(bytes: Uint8Array, at: number, text: string): number {
  if (text.length > SHORT_TEXT) return encodeAt(bytes, at, text);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > LAST_ASCII) return encodeAt(bytes, at, text);
    bytes[at + index] = code;
  }
  return at + text.length;
}

export class PdnBytes {
  private bytes = new Uint8Array(0);
  private view = new DataView(this.bytes.buffer);
  private end = 0;

  get length(): number {
    return this.end;
  }

  /** Returns everything that was added since the last `take` or `takeText`. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.end);
    this.end = 0;
    return taken;
  }

  takeText(): string {
    const taken = decoder.decode(this.bytes.subarray(0, this.end));
    this.end = 0;
    return taken;
  }

  add(text: string): void {
    this.reserve(CHARACTER_BYTES * text.length);
    this.end = putText(this.bytes, this.end, text);
  }

  /**
   * Adds moves such as `32-28 19-23`, with their notes, and numbers them from `firstPly` (0 is
   * White's first move). A note that matches no ply comes last. Lines are wrapped at `width`
   * characters, before a note or before a move and its number.
   */
  addMovetext(moves: string, notes: readonly Note[], firstPly: number, width: number): void {
    const noteBytes = notes.reduce((sum, note) => sum + CHARACTER_BYTES * note[1].length + 1, 0);
    this.reserve(noteBytes + (MOVETEXT_GROWTH + 1) * (moves.length + 1));
    const { bytes, view, end: start } = this;
    // The moves are first copied to the end of the buffer, with a space after the last one.
    const movesEnd = bytes.length - 1;
    let read = movesEnd - moves.length;
    encodeAt(bytes, read, moves);
    bytes[movesEnd] = SPACE;

    let end = start;
    let lastSpace = -1;
    let wordLength = 0;
    let column = 0;
    let interrupted = true;
    for (let plies = 0, nextNote = 0; read < movesEnd || nextNote < notes.length;) {
      const next = nextNote < notes.length ? notes[nextNote] : undefined;
      const note =
        next !== undefined && (next[0] === plies || read >= movesEnd) ? next[1] : undefined;
      const startsWord = note === undefined || !isStrengthMark(note);
      if (startsWord && end > start) {
        lastSpace = end;
        bytes[end++] = SPACE;
        column++;
        wordLength = 0;
      }

      let added: number;
      if (note === undefined) {
        const before = end;
        const ply = firstPly + plies++;
        if (ply % 2 === 0 || interrupted) end = putMoveNumber(bytes, end, ply);
        view.setUint32(end, view.getUint32(read, true), true);
        end += SHORTEST_MOVE;
        read += SHORTEST_MOVE;
        for (let byte; (byte = view.getUint8(read++)) !== SPACE;) bytes[end++] = byte;
        added = end - before;
        interrupted = false;
      } else {
        end = putText(bytes, end, note);
        added = note.length;
        interrupted ||= startsWord;
        nextNote++;
      }

      wordLength += added;
      column += added;
      if (column > width && lastSpace >= 0) {
        bytes[lastSpace] = NEWLINE;
        column = wordLength;
      }
    }
    this.end = end;
  }

  private reserve(room: number): void {
    if (this.end + room <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.end + room));
    larger.set(this.bytes.subarray(0, this.end));
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
