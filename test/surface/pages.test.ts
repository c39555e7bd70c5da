// The generated pages are the snapshots of the commands, their flags and the keys of a run file.
// `npm run docs` accepts a change.

import { expect, test } from "vitest";
import { generatedPages } from "../../scripts/docs/pages.js";
import { commandsIn } from "../support/command-list.js";

const pages = await generatedPages();

test("the generated pages of the manual are up to date", async () => {
  for (const { file, text } of pages)
    await expect(text, 'run "npm run docs"').toMatchFileSnapshot(file);
});

test("each command has a heading, and no two headings are the same", () => {
  const headings = pages[0].text.match(/(?<=^###? ).*/gm);
  expect(headings).toEqual(expect.arrayContaining(commandsIn().map(([words]) => words)));
  expect(headings).toEqual([...new Set(headings)]);
});
