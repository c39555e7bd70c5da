import type { ExternalDefinition } from "./definition.js";

/**
 * Returns the replacement for a word that names a file, or `undefined` for any other word.
 * `inPhrase` is true if the word is part of a longer text, such as a shell command.
 */
export type Respelling = (word: string, inPhrase?: boolean) => string | undefined;

/** Matches `--flag=value` or `key = "value"`. */
const ASSIGNMENT = /^([^=]*=\s*"?)(.*?)("?)$/;

/** Matches one word. A colon ends a word, as in a path list, except in `C:` or in a URL. */
const WORD = /(?:[^\s=,;:"']|:(?=\/\/)|(?<=\b[A-Za-z]):)+/g;

/**
 * Rewrites the paths in a text. A path may contain spaces, so each line is first tried as one path,
 * then as `key=path`, and then word by word.
 */
export function respell(text: string, change: Respelling): string {
  const inParts = (part: string): string =>
    change(part) ?? part.replace(WORD, (word) => change(word, /\s/.test(part)) ?? word);
  return text.replace(/\S(?:.*\S)?/g, (line) => {
    const [, key, value = "", quote] = ASSIGNMENT.exec(line) ?? [];
    if (key === undefined) return inParts(line);
    return change(line) ?? `${/\s\S+\s/.test(key) ? inParts(key) : key}${inParts(value)}${quote}`;
  });
}

/** Rewrites the paths in those values of a table that are text. */
export function respellValues<Value>(
  table: Readonly<Record<string, Value>>,
  change: Respelling,
): Record<string, Value | string> {
  const respellValue = (value: Value): Value | string =>
    typeof value === "string" ? respell(value, change) : value;
  return Object.fromEntries(Object.entries(table).map(([key, each]) => [key, respellValue(each)]));
}

export function respelled(definition: ExternalDefinition, change: Respelling): ExternalDefinition {
  return {
    ...definition,
    args: definition.args.map((text) => respell(text, change)),
    settings: respellValues(definition.settings, change),
    options: respellValues(definition.options, change),
  };
}
