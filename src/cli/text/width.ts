import stringWidth from "string-width";

const PLAIN = /^[ -~]*$/;

/** Returns the width of text in a terminal. ASCII has a fast path, because tables can be long. */
export function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}
