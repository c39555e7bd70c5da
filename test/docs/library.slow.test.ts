// Checks the examples of the library's page as a user's project would: against the built package.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { ROOT, workspace } from "../support/workspace.js";
import { parseMarkdown } from "./markdown.js";

const PAGE = join(ROOT, "docs/reference/library.md");
const TSC = join(ROOT, "node_modules/typescript/bin/tsc");
const TSC_FLAGS = "--noEmit --strict --module nodenext --target es2023 --types node".split(" ");

test("the library's examples have no type errors, and run in the order of the page", () => {
  const examples = parseMarkdown(readFileSync(PAGE, "utf8"))
    .blocks.filter(({ language }) => language === "ts")
    .map(({ line, lines }) => ({ name: `line-${line}`, code: lines.join("\n") }));
  expect(examples).not.toEqual([]);

  const space = workspace();
  mkdirSync(space.path("node_modules"));
  symlinkSync(ROOT, space.path("node_modules/damarena"), "junction");
  symlinkSync(join(ROOT, "node_modules/@types"), space.path("node_modules/@types"), "junction");
  function runNode(...words) {
    const options = { cwd: space.folder, encoding: "utf8" } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, words, options);
    expect(status, stdout + stderr).toBe(0);
  }

  runNode(TSC, ...TSC_FLAGS, ...examples.map(({ name, code }) => space.write(`${name}.mts`, code)));
  for (const { name, code } of examples)
    runNode(space.write(`${name}.mjs`, transformSync(code, { loader: "ts" }).code));
});
