// Writes training positions as text. The text is written byte by byte, which is several times
// faster than building strings.

import type { SquareSet } from "../../rules/squares.js";
import { NO_SCORE, type Batches, type Records } from "./records.js";

const PIECE_BYTES = 64 * 1024;
/** An upper bound in bytes: a FEN with forty kings takes 160, and the other fields under 50. */
const LONGEST_LINE = 256;

const ZERO = "0".charCodeAt(0);
const COMMA = ",".charCodeAt(0);
const KING = "K".charCodeAt(0);

class Line {
  private bytes = Buffer.allocUnsafe(PIECE_BYTES);
  private length = 0;

  get isFull(): boolean {
    return this.length > PIECE_BYTES - LONGEST_LINE;
  }

  take(): Uint8Array {
    const piece = this.bytes.subarray(0, this.length);
    this.bytes = Buffer.allocUnsafe(PIECE_BYTES);
    this.length = 0;
    return piece;
  }

  text(ascii: string): this {
    for (let index = 0; index < ascii.length; index++)
      this.bytes[this.length++] = ascii.charCodeAt(index);
    return this;
  }

  integer(value: number): this {
    if (value < 0) return this.text("-").integer(-value);
    if (value >= 10) this.integer(Math.floor(value / 10));
    this.bytes[this.length++] = ZERO + (value % 10);
    return this;
  }

  /** Writes a record's position as a FEN, with the same text as `makeFen` gives. */
  fen(records: Records, index: number): this {
    const kings = records.kings(index);
    this.text(records.turn(index) === 0 ? "W:W" : "B:W");
    this.pieces(records.white(index), kings);
    this.text(":B");
    return this.pieces(records.black(index), kings);
  }

  private pieces(pieces: SquareSet, kings: SquareSet): this {
    // `| 0` drops the fraction and keeps the low 32 bits.
    this.squares(pieces | 0, kings | 0, 0);
    this.squares((pieces / 2 ** 32) | 0, (kings / 2 ** 32) | 0, 32);
    if (pieces !== 0) this.length--;
    return this;
  }

  /** Writes each square with a comma after it. */
  private squares(pieces: number, kings: number, before: number): void {
    const { bytes } = this;
    let at = this.length;
    for (let rest = pieces; rest !== 0; rest &= rest - 1) {
      const bit = rest & -rest;
      const square = before + 32 - Math.clz32(bit);
      if ((kings & bit) !== 0) bytes[at++] = KING;
      if (square >= 10) bytes[at++] = ZERO + ((square / 10) | 0);
      bytes[at++] = ZERO + (square % 10);
      bytes[at++] = COMMA;
    }
    this.length = at;
  }
}

interface LineFormat {
  readonly header: string;
  readonly write: (line: Line, records: Records, index: number) => void;
}

const SHARES_OF_POINTS = ["0", "0.5", "1"];

export const LINE_FORMATS = {
  text: {
    header: "",
    write(line, records, index): void {
      line.text(SHARES_OF_POINTS[records.result(index)] ?? "");
      line.text(" ").integer(records.group(index)).text(" ").fen(records, index).text("\n");
    },
  },
  scored: {
    header: "",
    write(line, records, index): void {
      line.text(SHARES_OF_POINTS[records.result(index)] ?? "");
      if (records.score(index) !== NO_SCORE) line.text(":").integer(records.score(index));
      line.text(" ").integer(records.group(index)).text(" ").fen(records, index).text("\n");
    },
  },
  csv: {
    header: "group,ply,fen,result,score,move\n",
    write(line, records, index): void {
      line.integer(records.group(index)).text(",").integer(records.ply(index));
      line.text(',"').fen(records, index).text('",').integer(records.result(index)).text(",");
      if (records.score(index) !== NO_SCORE) line.integer(records.score(index));
      // The move from a quiet position is never a capture.
      line.text(",").integer(records.from(index)).text("-").integer(records.to(index)).text("\n");
    },
  },
} satisfies Record<string, LineFormat>;

export async function* linesOf(
  batches: Batches,
  { header, write }: LineFormat,
): AsyncGenerator<Uint8Array> {
  const line = new Line().text(header);
  for await (const batch of batches) {
    for (let index = 0; index < batch.length; index++) {
      write(line, batch, index);
      if (line.isFull) yield line.take();
    }
  }
  yield line.take();
}
