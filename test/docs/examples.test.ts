// Most examples in the manual are not run. The product's parser reads them all, so an example with
// an unknown command or flag, or with a missing argument, fails here.

import { expect, onTestFinished, test, vi } from "vitest";
import { parseCommandLine } from "../../src/cli/command-line.js";
import { parseMarkdown, readFile, repositoryFiles } from "./markdown.js";
import { commandsOf, isShell } from "./steps.js";

/** A comment, a redirection with its file, an operator, or a word with its quoted parts. */
const TOKEN = /#.*|\d?[<>]+&?\s*[^\s;|&)]+|[;|&()\n]|(?:"[^"]*"|'[^']*'|[^\s"';|&()<>])+/g;
const CALL = /^(?:damarena|npx damarena|npm start --)$/;

/** The arguments of each call of damarena in a line of shell. */
function callsIn(line: string): string[][] {
  const commands: string[][] = [[]];
  const unquoted = line.replaceAll("\\\n", " ").replace(/"(\$\([^"]*\))"/g, "$1");
  for (const token of unquoted.match(TOKEN) ?? []) {
    if (/^[;|&()\n]$/.test(token)) commands.push([]);
    else if (!/^(#|\d?[<>])/.test(token))
      commands.at(-1).push(token.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  }
  return commands.flatMap((all) => {
    const words = all.slice(all.findIndex((word) => !/^(\w+=|(if|then|do|time|!)$)/.test(word)));
    const length = [1, 2, 3].find((count) => CALL.test(words.slice(0, count).join(" ")));
    return length === undefined ? [] : [words.slice(length)];
  });
}

async function check(page: string, text: string) {
  // The parser prints the help itself.
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const blocks = parseMarkdown(text).blocks.filter(isShell);
  const errors: string[] = [];
  let calls = 0;
  for (const command of blocks.flatMap((block) => commandsOf(page, block))) {
    const showsError = command.shown?.lines.find((line) => line.startsWith("damarena: "));
    for (const words of callsIn(command.text)) {
      calls++;
      await parseCommandLine(words).catch(({ message }) => {
        if (showsError !== `damarena: ${message}`)
          errors.push(`${page}:${command.line}: ${message}`);
      });
    }
  }
  return { calls, errors };
}

test("the parser accepts every damarena command in the manual", async (context) => {
  // The changelog may show commands of earlier releases.
  const pages = repositoryFiles(context).filter((file) => /(?<!^CHANGELOG)\.md$/.test(file));
  const results = [];
  for (const page of pages) results.push(await check(page, readFile(page)));
  expect(results.flatMap(({ errors }) => errors)).toEqual([]);
  expect(results.reduce((sum, { calls }) => sum + calls, 0)).toBeGreaterThan(100);
});

test("a renamed flag or command is reported with its page and line", async () => {
  const page = [
    "```sh",
    "damarena match a b --name 'two words' > out.txt 2>&1  # --no-flag",
    "cd mine && X=1 damarena match a b \\",
    "  --nodez 5 | head",
    "```",
    "```console",
    '$ export TOKEN="$(damarena lab tokn me)"',
    "damarena is not a command here",
    "$ npm start -- perft --dept 3 &",
    "```",
  ];
  expect(await check("page.md", page.join("\n"))).toEqual({
    calls: 4,
    errors: [
      expect.stringMatching(/^page.md:3: unknown flag "--nodez"/),
      expect.stringMatching(/^page.md:7: unknown command "tokn"/),
      expect.stringMatching(/^page.md:9: unknown flag "--dept"/),
    ],
  });
});
