// Reads a page as the steps that a reader would take: files to write, and commands to type.

import { parseMarkdown, type Block } from "./markdown.js";

export interface CommandStep {
  readonly kind: "command";
  readonly line: number;
  readonly text: string;
  /** The output below the command. An `sh` block shows none, and so none is compared. */
  readonly shown?: { readonly line: number; readonly indent: string; readonly lines: string[] };
}

interface FileStep {
  readonly kind: "file";
  readonly line: number;
  readonly path: string;
  readonly text: string;
}

export type Step = CommandStep | FileStep;

const PATH_COMMENT = /^(?:#|\/\/|\/\*|--|;) ([\w.-]*[./][\w./-]*\w|Makefile)(?: \*\/)?$/;

export const isShell = ({ language }: Block) => ["sh", "bash", "console"].includes(language);

export function withoutFinalBlanks(lines: string[]): string[] {
  return lines.slice(0, lines.findLastIndex((line) => line.trim() !== "") + 1);
}

/** The index after the command that starts at `start`, with its continuations and here-document. */
function endOfCommand(lines: string[], start: number): number {
  let end = start + 1;
  while (end < lines.length && lines[end - 1].endsWith("\\")) end++;
  const [, terminator] = /(?<!<)<< ?['"]?(\w+)/.exec(lines.slice(start, end).join(" ")) ?? [];
  return terminator ? lines.indexOf(terminator, end) + 1 || lines.length : end;
}

export function commandsOf(page: string, { language, line, indent, lines }: Block): CommandStep[] {
  const commands: CommandStep[] = [];
  for (let start = 0, next = 0; start < lines.length; start = next) {
    const end = (next = endOfCommand(lines, start));
    const text = lines.slice(start, end).join("\n");
    if (language !== "console") {
      if (!/^\s*(#|$)/.test(text)) commands.push({ kind: "command", line: line + start, text });
      continue;
    }
    if (!text.startsWith("$ "))
      throw new Error(`${page}:${line + start}: a console block must start with "$ "`);
    while (next < lines.length && !lines[next].startsWith("$ ")) next++;
    const shown = { line: line + end, indent, lines: withoutFinalBlanks(lines.slice(end, next)) };
    commands.push({ kind: "command", line: line + start, text: text.slice(2), shown });
  }
  return commands;
}

export function stepsOf(page: string, text: string): Step[] {
  return parseMarkdown(text).blocks.flatMap((block): Step[] => {
    if (block.notRun) return [];
    if (isShell(block)) return commandsOf(page, block);
    const [, path] = PATH_COMMENT.exec(block.lines[0] ?? "") ?? [];
    if (path === undefined) return [];
    return [{ kind: "file", line: block.line, path, text: `${block.lines.join("\n")}\n` }];
  });
}
