// From bytes to text, for files that do not say how they were written.

import { isUtf8 } from "node:buffer";

/** Turns a file's bytes into text, piece by piece. `undefined` marks the end. */
export type Decoder = (bytes: Buffer | undefined) => string;

export function isEncoding(name: string): boolean {
  try {
    return new TextDecoder(name).encoding !== "";
  } catch {
    return false;
  }
}

function streaming(encoding: string): Decoder {
  const decoder = new TextDecoder(encoding);
  return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined });
}

/**
 * Tells the old one-byte encodings apart. Western accents stand alone among plain letters, whereas
 * Russian words are whole runs of high bytes, which DOS and Windows put in different ranges.
 */
class LegacyGuess {
  private western = 0;
  private dos = 0;
  private windows = 0;

  weigh(bytes: Buffer): void {
    for (const [run] of bytes.toString("latin1").matchAll(/[\x80-\xff]+/g)) {
      // A row of no-break spaces or dashes is not a word.
      if (run.length < 3 || new Set(run).size < 3) {
        this.western += run.length;
        continue;
      }
      this.dos += run.replace(/[^\x80-\xaf]/g, "").length;
      this.windows += run.replace(/[^\xc0-\xdf\xf2-\xff]/g, "").length;
    }
  }

  get encoding(): string {
    if (2 * (this.dos + this.windows) <= this.western) return "windows-1252";
    return this.dos > this.windows ? "ibm866" : "windows-1251";
  }
}

function linesOf(bytes: Buffer): Buffer[] {
  const lines = bytes.toString("latin1").split(/(?<=[\n\r])/);
  return lines.map((line) => Buffer.from(line, "latin1"));
}

/** UTF-8 wherever a line is valid as such, since archives are often joined from many files. */
function utf8OrLegacy(): Decoder {
  const guess = new LegacyGuess();
  let held: Buffer = Buffer.alloc(0);
  return (more) => {
    const all = more === undefined ? held : Buffer.concat([held, more]);
    // Trailing high bytes may be the start of a character that the next piece completes.
    const cut = more === undefined ? 0 : all.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0);
    const end = cut > 0 ? cut : all.length;
    const bytes = all.subarray(0, end);
    held = all.subarray(end);
    if (isUtf8(bytes)) return bytes.toString("utf8");

    const lines = linesOf(bytes);
    for (const line of lines) if (!isUtf8(line)) guess.weigh(line);
    const legacy = streaming(guess.encoding);
    return lines.map((line) => (isUtf8(line) ? line.toString("utf8") : legacy(line))).join("");
  };
}

/** UTF-16 shows itself by its byte-order mark, or by a zero beside each plain letter. */
function utf16Order(head: Buffer): string | undefined {
  const start = head.subarray(0, 4).toString("hex");
  if (/^(fffe|(?!00)..00(?!00)..00)/.test(start)) return "utf-16le";
  return /^(feff|00(?!00)..00(?!00)..)/.test(start) ? "utf-16be" : undefined;
}

/** A decoder for the file that begins with `head`, with every kind of line end turned into LF. */
export function decoderFor(head: Buffer, encoding = utf16Order(head)): Decoder {
  const decode = encoding === undefined ? utf8OrLegacy() : streaming(encoding);
  let heldReturns = "";
  return (bytes) => {
    let text = heldReturns + decode(bytes);
    heldReturns = bytes !== undefined && text.endsWith("\r") ? "\r" : "";
    if (heldReturns !== "") text = text.slice(0, -1);
    // Byte-order marks and DOS's end-of-file mark also turn up where files were joined.
    return text
      .replace(/\r\r?\n|\r/g, "\n")
      .replaceAll("\ufeff", "")
      .replaceAll("\x1a", "");
  };
}
