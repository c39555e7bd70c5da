// Computes shell completions. The completion in yargs is not used: it completes `--variant=ki` with
// a list of flags, and it would still need this code to offer engines and books.

import { engineNames } from "../../engines/definitions/engine-file.js";
import type { Flag } from "../../input/flag.js";
import { SHIPPED_BOOKS } from "../../openings/find-book.js";
import { COMMANDS, type CommandEntry } from "../command-list.js";
import { asTyped, COMMON_FLAGS, type Command } from "../command.js";
import { SHELLS } from "./scripts.js";

export interface Candidate {
  readonly word: string;
  readonly about: string;
}

/** Flag definitions, keyed by the flag as it is typed, including the dashes. */
type TypedFlags = ReadonlyMap<string, Flag>;

const ENGINE_PLACEHOLDERS = new Set(["ENGINE", "FIRST", "SECOND", "CANDIDATE", "OPPONENT"]);

/** Returns the values to offer for a placeholder in the help, such as `ENGINE`. */
function namesFor(placeholder: string): readonly string[] {
  if (ENGINE_PLACEHOLDERS.has(placeholder)) return engineNames();
  if (placeholder === "BOOK") return SHIPPED_BOOKS;
  return placeholder === "SHELL" ? SHELLS : [];
}

function valuesOf(flag: Flag | undefined, prefix = ""): Candidate[] {
  const values = flag?.choices ?? namesFor(flag?.value ?? "");
  return values.map((value) => ({ word: prefix + value, about: "" }));
}

function flagsOf(command: Command | undefined): TypedFlags {
  const groups = [...Object.values(command?.flags ?? {}), COMMON_FLAGS];
  const flags = groups.flatMap((group) => Object.entries<Flag>(group));
  return new Map(flags.map(([key, flag]) => [asTyped(key), flag]));
}

function nextOperands(command: Command, flags: TypedFlags, typed: readonly string[]): Candidate[] {
  const given = typed.filter(
    (word, index) =>
      !word.startsWith("-") && flags.get(typed[index - 1] ?? "")?.value === undefined,
  );
  const places = command.operands.split(" ");
  const place = places[given.length] ?? places.find((name) => name.includes("...")) ?? "";
  return namesFor(place.replace(/\W/g, "")).map((word) => ({ word, about: "" }));
}

/** `typed` holds the complete words after the name of this command. */
async function within(
  { load, items = {} }: Omit<CommandEntry, "about">,
  typed: readonly string[],
  current: string,
): Promise<Candidate[]> {
  const inner = Object.entries(items).find(([name]) => name === typed[0])?.[1];
  if (inner !== undefined) return within(inner, typed.slice(1), current);

  const command = await load?.();
  const flags = flagsOf(command);
  const [, assigned] = /^(--[^=]+)=/.exec(current) ?? [];
  if (assigned !== undefined) return valuesOf(flags.get(assigned), `${assigned}=`);
  if (current.startsWith("-")) return [...flags].map(([word, { about }]) => ({ word, about }));

  const previous = flags.get(typed.at(-1) ?? "");
  if (previous?.value !== undefined) return valuesOf(previous);
  const commands = Object.entries(items).map(([word, { about }]) => ({ word, about }));
  return [
    ...(typed.length === 0 ? commands : []),
    ...(command === undefined ? [] : nextOperands(command, flags, typed)),
  ];
}

/** `words` excludes the program's name. The last word is still being typed, and may be empty. */
export async function candidatesFor(words: readonly string[]): Promise<Candidate[]> {
  const current = words.at(-1) ?? "";
  const candidates = await within({ items: COMMANDS }, words.slice(0, -1), current);
  return candidates.filter(({ word }) => word.startsWith(current));
}
