// This module has a default export, because the build makes yargs import it in place of the
// string-width package.

import stringWidth from "string-width";

const PLAIN = /^[ -~]*$/;

/** Returns the width of text in a terminal. ASCII has a fast path, because the library is slow. */
export default function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}
