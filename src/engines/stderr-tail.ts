// The end of an engine's standard error, as a part of a forfeit's details or of a message.

import { stripVTControlCharacters } from "node:util";

const LEAD_IN = "its standard error ends ";

/** Matches what `storedTail` returns. Its group is the text as a JSON string. */
export const STORED_TAIL = new RegExp(
  String.raw`${LEAD_IN}("(?:[^"\\\p{Cc}]|\\["\\bfnrt]|\\u[\da-f]{4})*")`,
  "u",
);

/** The form that is stored with a game. It is one line, from which the text's lines can be restored. */
export function storedTail(stderr: string): string {
  const tail = stripVTControlCharacters(stderr).trim();
  return tail === "" ? "" : LEAD_IN + JSON.stringify(tail);
}

/** Restores the text. Earlier releases stored it with its colour codes. */
export function parseTail(json: string): string {
  return stripVTControlCharacters(JSON.parse(json));
}

/** Rewrites the stored form within a message for people, with a bar between the lines and no escapes. */
export function withReadableTail(message: string): string {
  return message.replace(STORED_TAIL, (_, json: string) => {
    const lines = parseTail(json)
      .split(/[\r\n]/)
      .map((line) => line.replace(/\p{Cc}/gu, " ").trim());
    return `${LEAD_IN}with: ${lines.filter(Boolean).join(" | ")}`;
  });
}
