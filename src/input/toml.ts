import { parse, TomlError } from "smol-toml";
import { InputError, quoted } from "../system/errors.js";
import { readSettingsText } from "./text-file.js";

/** Hints for common mistakes in a TOML line. Many come from word processors or Windows habits. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [/[“”„‘’]/, 'use straight quotes ("), not curly ones'],
  [/[^\S \t]/, "the line has a special space; retype its spaces"],
  [/"[^"]*\\/, "write a path with backslashes in single quotes"],
  [/^\s*```/, "remove the Markdown fence around the settings"],
  [/^\s*(;|\/\/)/, "a comment starts with #"],
  [/=\s*(True|False|TRUE|FALSE)\b/, "write true and false in lower case"],
  [/=\s*-?\d+,\d+\s*$/, "write a number with a decimal point and no commas"],
  [/=\s*[^\s"'[{]/, "text needs quotes around it"],
];

export function readToml(file: string): Record<string, unknown> {
  return parseToml(readSettingsText(file), (line) => `${file}:${line}`);
}

/** Parses TOML. `placeOf` formats a line number for an error message. */
export function parseToml(
  text: string,
  placeOf: (line: number) => string,
): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.replace(/^Invalid TOML document: /, "").replace(/\n.*/s, "");
    const line = (text.split("\n")[error.line - 1] ?? "").slice(0, 500);
    const hint = /redefine/.test(cause) ? undefined : HINTS.find(([sign]) => sign.test(line))?.[1];
    throw new InputError(
      `${placeOf(error.line)}: ${cause}${hint === undefined ? "" : `; ${hint}`}`,
    );
  }
}

/** Converts keys to camel case, so that users can write either `time-margin` or `timeMargin`. */
export function inCamelCase(toml: Record<string, unknown>): Record<string, unknown> {
  const settings = new Map<string, unknown>();
  for (const [written, value] of Object.entries(toml)) {
    const key = written.replace(/[-_]([a-z])/g, (_, letter: string) => letter.toUpperCase());
    if (settings.has(key)) throw new InputError(`${quoted(written)} is given twice`);
    settings.set(key, value);
  }
  return Object.fromEntries(settings);
}
