// Turns help texts, which are written for a terminal, into Markdown.

import type { Flag } from "../../src/input/flag.js";

export function code(text: string): string {
  return `\`${text}\``;
}

export function link(text: string, heading: string): string {
  const anchor = heading.toLowerCase().replaceAll(" ", "-");
  return `[${text}](#${anchor.replace(/[^\w-]/g, "")})`;
}

export function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  return [heading, heading.map(() => "-"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

/** Adds a capital letter and a full stop, and shows the names of flags as code. */
export function sentence(help: string): string {
  const text = help.replace(/--[a-z][a-z-]*/g, code);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** A flag's help, with its choices as code. The choices that the help does not name are added. */
export function helpOf({ about, choices = [] }: Flag): string {
  const unnamed = new Set(choices);
  const marked = about.replace(/[\w*-]+/g, (word) => (unnamed.delete(word) ? code(word) : word));
  const others = [...unnamed].map(code).join(", ");
  const label = unnamed.size < choices.length ? "Other choices" : "Choices";
  return others === "" ? sentence(marked) : `${sentence(marked)} ${label}: ${others}.`;
}
