// Decodes text files. jschardet detects the encoding, and iconv-lite converts the bytes.

import { isAscii } from "node:buffer";
import { createRequire } from "node:module";
import { expected, text } from "./values.js";

/** Converts a file's bytes to text, one chunk at a time. Pass `undefined` after the last chunk. */
export type Decoder = (bytes: Buffer | undefined) => string;

/** Called with a detected single-byte encoding, because such a detection is only a guess. */
export type OnGuess = (encoding: string) => void;

/**
 * The encodings that draughts programs and editors use. With a longer list, the detector often
 * guesses wrong for a file that has only one accented letter.
 */
const CANDIDATES = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "cp866"];

const SAMPLE_BYTES = 64 * 1024;

/** The detector's sample starts this far before the first non-ASCII byte, to include its word. */
const CONTEXT_BYTES = 32;

/** Matches a non-ASCII byte, or a zero in the first two bytes, which indicates UTF-16. */
const NOT_ASCII = /^.?\0|[\x80-\xff]/s;

// These libraries are loaded on demand, because loading takes 0.1 s and most files are ASCII.
const load = createRequire(import.meta.url);
const iconv = (): typeof import("iconv-lite") => load("iconv-lite");
const jschardet = (): typeof import("jschardet") => load("jschardet");

/** Converts a WHATWG encoding label to iconv-lite's name. `latin1` means Windows-1252. */
function encodingOf(label: string): string {
  return new TextDecoder(label).encoding.replace(/^x-/, "");
}

function isEncoding(label: string): boolean {
  try {
    return iconv().encodingExists(encodingOf(label));
  } catch {
    return false;
  }
}

export const encodingName = text.refine(
  isEncoding,
  expected("an encoding such as utf-8 or windows-1250"),
);

function decoderOf(encoding: string): Decoder {
  const decoder = iconv().getDecoder(encoding);
  return (bytes) => (bytes === undefined ? (decoder.end() ?? "") : decoder.write(bytes));
}

function recognised(sample: Buffer, onGuess?: OnGuess): Decoder {
  const { encoding } = jschardet().detect(sample, { detectEncodings: CANDIDATES });
  if (encoding === null) throw new Error("it is not a text file in a recognised encoding");
  if (!/^(utf|ascii)/i.test(encoding)) onGuess?.(encoding);
  return decoderOf(encoding);
}

/** Delays encoding detection until the first non-ASCII byte, which may come after megabytes. */
function recognisedAfterAscii(onGuess?: OnGuess): Decoder {
  let decode: Decoder | undefined;
  let held: Buffer = Buffer.alloc(0);
  return (bytes) => {
    if (decode !== undefined) return decode(bytes);
    if (bytes !== undefined) held = Buffer.concat([held, bytes]);
    const ascii = held.toString("latin1");
    const other = (isAscii(held) ? ascii.slice(0, 2) : ascii).search(NOT_ASCII);
    const start = other < 0 ? held.length : Math.max(0, other - CONTEXT_BYTES);
    held = held.subarray(start);
    if (held.length <= (bytes === undefined ? 0 : SAMPLE_BYTES)) return ascii.slice(0, start);
    decode = recognised(held, onGuess);
    return ascii.slice(0, start) + decode(held) + (bytes === undefined ? decode(undefined) : "");
  };
}

/** Creates a decoder for one file. It converts every kind of line ending to LF. */
export function decoderFor(encoding?: string, onGuess?: OnGuess): Decoder {
  const decode =
    encoding === undefined ? recognisedAfterAscii(onGuess) : decoderOf(encodingOf(encoding));
  let heldReturns = "";
  return (bytes) => {
    let decoded = heldReturns + decode(bytes);
    heldReturns = bytes !== undefined && decoded.endsWith("\r") ? "\r" : "";
    if (heldReturns !== "") decoded = decoded.slice(0, -1);
    if (decoded.includes("\r")) decoded = decoded.replace(/\r\r?\n|\r/g, "\n");
    // Concatenated files can have byte-order marks and DOS end-of-file marks in the middle.
    return decoded.replaceAll("\ufeff", "").replaceAll("\x1a", "");
  };
}
