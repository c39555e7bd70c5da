// The generated pages of the manual, formatted like all other Markdown files.

import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { commandsPage } from "./commands.js";
import { runFileKeysPage } from "./run-file-keys.js";

const NOTICE = "<!-- `npm run docs` generates this page from the help texts in src/. -->";

export async function generatedPages(): Promise<{ file: string; text: string }[]> {
  const pages = { "commands.md": await commandsPage(), "run-file-keys.md": runFileKeysPage() };
  return Promise.all(
    Object.entries(pages).map(async ([name, blocks]) => {
      const file = fileURLToPath(new URL(`../../docs/reference/${name}`, import.meta.url));
      const options = { ...(await resolveConfig(file)), filepath: file };
      return { file, text: await format([...blocks, NOTICE].join("\n\n"), options) };
    }),
  );
}
