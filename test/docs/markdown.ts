// Finds the Markdown files of the repository, and separates their code blocks from their prose.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/workspace.js";

export interface Block {
  readonly language: string;
  /** The number of the block's first line, which is the one after the opening fence. */
  readonly line: number;
  /** The spaces before the fence, as in a list item. `lines` are without them. */
  readonly indent: string;
  readonly lines: string[];
  /** Whether `<!-- not run: REASON -->` stands before the block. */
  readonly notRun: boolean;
}

/** `prose` is the text with its fenced blocks blanked out, so it keeps its line numbers. */
export function parseMarkdown(text: string): { blocks: Block[]; prose: string } {
  const blocks: Block[] = [];
  const prose: string[] = [];
  let open: { block: Block; fence: string } | undefined;
  let previous = "";
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const [, indent = "", fence, language] =
      /^( *)(`{3,}|~{3,})\s*([^\s`]*)[^`]*$/.exec(line) ?? [];
    prose.push(open || fence ? "" : line);
    if (open && fence?.startsWith(open.fence) && language === "") open = undefined;
    else if (open) open.block.lines.push(line.slice(open.block.indent.length));
    else if (fence) {
      const notRun = /^<!-- not run: \S.*-->$/.test(previous);
      open = { block: { language, line: index + 2, indent, lines: [], notRun }, fence };
      blocks.push(open.block);
    }
    previous = line.trim() || previous;
  }
  return { blocks, prose: prose.join("\n") };
}

/** The files that git tracks or would add. Outside a clone, the test is skipped. */
export function repositoryFiles(context): string[] {
  if (!existsSync(join(ROOT, ".git"))) context.skip("the checks of the manual need a git clone");
  const words = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  return execFileSync("git", words, { cwd: ROOT, encoding: "utf8" })
    .split("\0")
    .filter((file) => file !== "" && existsSync(join(ROOT, file)));
}

export const readFile = (file: string) => readFileSync(join(ROOT, file), "utf8");
