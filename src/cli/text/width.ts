// The build also gives this module to yargs in place of string-width, so its export is the default.

import stringWidth from "string-width";

const PLAIN = /^[ -~]*$/;

/** Returns the width of text in a terminal. ASCII has a fast path, because the library is slow. */
export default function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}
