import stringWidth from "string-width";

const PLAIN = /^[ -~]*$/;

/** The columns that text takes in a terminal. ASCII takes a short cut, since tables can be long. */
export function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}
