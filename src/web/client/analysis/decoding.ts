// Decodes a file in the browser. It knows the same encodings as `input/encoding.ts`, whose
// libraries are too large to download.

const FIRST_HIGH_BYTE = 0x80;
/** Windows-1251 has its letters from here on. DOS code page 866 has most of them below. */
const FIRST_WINDOWS_LETTER = 0xc0;

function singleByteEncoding(bytes: Uint8Array): string {
  const isHigh = (index: number): boolean => (bytes[index] ?? 0) >= FIRST_HIGH_BYTE;
  let [high, inWords, windowsLetters] = [0, 0, 0];
  for (let index = 0; index < bytes.length; index++) {
    if (!isHigh(index)) continue;
    high++;
    if (isHigh(index + 1) && isHigh(index + 2)) inWords++;
    if ((bytes[index] ?? 0) >= FIRST_WINDOWS_LETTER) windowsLetters++;
  }
  // A Cyrillic word has only high bytes. In a western word, accented letters are few and apart.
  if (4 * inWords < high) return "windows-1252";
  return 3 * windowsLetters > 2 * high ? "windows-1251" : "ibm866";
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  // A few damaged characters do not make a UTF-8 file something else.
  const text = new TextDecoder().decode(bytes);
  const damaged = text.length - text.replaceAll("\ufffd", "").length;
  const wide = text.length - text.replace(/[\u0080-\ufffc]/g, "").length;
  return damaged <= wide ? "utf-8" : singleByteEncoding(bytes);
}

export function decode(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}
