import stringWidth from "string-width";

const PLAIN = /^[ -~]*$/;

/** The columns that text takes in a terminal. Plain text is spared the loading of Unicode's tables. */
export function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}
