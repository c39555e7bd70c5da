// Formats the commands that damarena suggests to users, so that they work exactly as shown.

import { PASSWORD_VARIABLE } from "./secrets.js";

export const DEFAULT_DATABASE = "results/damarena.sqlite";

/** The flags that say where a run is stored, played and logged. Suggested commands repeat them. */
export interface RunLocation {
  readonly db?: string;
  readonly queue?: string;
  readonly log?: string;
}

/** Flags by name. `true` is a flag without a value. `false` and `undefined` are omitted. */
export type HintFlags = Readonly<Record<string, string | number | boolean | undefined>>;

/** Quotes one argument for `sh`, or on Windows for both cmd and PowerShell. */
export function shellWord(word: string, platform: string = process.platform): string {
  if (platform === "win32")
    return /^[\p{L}\d_+=:./\\-]+$/u.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\p{L}\d_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function withoutPassword(queue: string): string {
  if (!URL.canParse(queue)) return "URL";
  const url = new URL(queue);
  url.password = "";
  return url.href;
}

/** Formats a command for display. It omits the default database and a queue's password. */
export function commandLine(words: readonly (string | number)[], flags: HintFlags = {}): string {
  const flagWords = Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    if (name === "db" && value === DEFAULT_DATABASE) return [];
    if (value === true) return [`--${name}`];
    return [`--${name}`, name === "queue" ? withoutPassword(String(value)) : value];
  });
  return ["damarena", ...words, ...flagWords].map((word) => shellWord(String(word))).join(" ");
}

/** Formats a command in quotes, for use inside a sentence. */
export function hint(words: readonly (string | number)[], flags: HintFlags = {}): string {
  return `"${commandLine(words, flags)}"`;
}

/** Returns a reminder of where to put the queue's password, because suggested commands omit it. */
export function passwordReminder(queue: string | undefined): string {
  const hasPassword = queue !== undefined && URL.canParse(queue) && new URL(queue).password !== "";
  return hasPassword ? `, with the password in ${PASSWORD_VARIABLE}` : "";
}
