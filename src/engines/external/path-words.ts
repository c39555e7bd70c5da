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
 * Rewrites the paths in a text. A path may contain spaces, so each line is tried as a whole, then
 * as an assignment, and then word by word.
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

export function respelled<Words extends Pick<ExternalDefinition, "args" | "settings" | "options">>(
  words: Words,
  change: Respelling,
): Words {
  const inValues = (table: Readonly<Record<string, string>> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(table).map(([name, text]) => [name, respell(text, change)]));
  return {
    ...words,
    args: words.args.map((text) => respell(text, change)),
    settings: inValues(words.settings),
    options: inValues(words.options),
  };
}
