// From bytes to text. jschardet recognises a file's encoding, and iconv-lite decodes it.

import { isAscii } from "node:buffer";
import { createRequire } from "node:module";
import { expected, text } from "./values.js";

/** Turns a file's bytes into text, piece by piece. `undefined` marks the end. */
export type Decoder = (bytes: Buffer | undefined) => string;

/** Called with a detected single-byte encoding, because such a detection is only a guess. */
export type OnGuess = (encoding: string) => void;

/**
 * The encodings that draughts programs and editors use. With more candidates, a single accent is
 * often misread.
 */
const CANDIDATES = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "cp866"];

const SAMPLE_BYTES = 64 * 1024;

/** The sample begins this far before the first byte that is not ASCII, so as to hold its whole word. */
const CONTEXT_BYTES = 32;

/** UTF-16 without a byte-order mark has a zero in its first two bytes. */
const NOT_ASCII = /^.?\0|[\x80-\xff]/s;

// These two are loaded on demand, because that takes 0.1 s and most files are ASCII.
const load = createRequire(import.meta.url);
const iconv = (): typeof import("iconv-lite") => load("iconv-lite");
const jschardet = (): typeof import("jschardet") => load("jschardet");

/** iconv-lite's name for a label of the Encoding Standard, in which `latin1` means Windows-1252. */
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

/** Delays detection until the first byte that is not ASCII, which may come after megabytes of text. */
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

/** A decoder for one file, with every kind of line end turned into LF. */
export function decoderFor(encoding?: string, onGuess?: OnGuess): Decoder {
  const decode =
    encoding === undefined ? recognisedAfterAscii(onGuess) : decoderOf(encodingOf(encoding));
  let heldReturns = "";
  return (bytes) => {
    let decoded = heldReturns + decode(bytes);
    heldReturns = bytes !== undefined && decoded.endsWith("\r") ? "\r" : "";
    if (heldReturns !== "") decoded = decoded.slice(0, -1);
    if (decoded.includes("\r")) decoded = decoded.replace(/\r\r?\n|\r/g, "\n");
    // Byte-order marks and DOS's end-of-file mark also turn up where files were joined.
    return decoded.replaceAll("\ufeff", "").replaceAll("\x1a", "");
  };
}
