// Runs the commands of the README and of each guide. CONTRIBUTING.md has the conventions.
//
// With UPDATE_DOCS=1, output that differs is rewritten in the page, and each `…` stays. So a new
// command can be written with no output below it.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pythonWithNumpy } from "../support/numpy.js";
import { onPath } from "../support/site.js";
import { skipOnWindows } from "../support/system.js";
import { ROOT } from "../support/workspace.js";
import { runPage } from "./run-page.js";
import { stepsOf } from "./steps.js";

const GUIDES = readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
  .map((name) => `docs/${name.replaceAll("\\", "/")}`)
  .filter((page) => /^docs\/guide\/.*\.md$/.test(page));

/** A page whose steps match the pattern needs the program. */
const NEEDS = {
  bash: /^/,
  git: /\bgit\b/,
  cc: /\btiny\b/,
  make: /\bmake\b/,
  openssl: /\bopenssl\b/,
  "redis-server": /\bredis-server\b/,
};

/** Skips the test if the page needs a missing program. Returns the programs to put on its PATH. */
function programsFor(context, typed: string) {
  skipOnWindows(context, "a POSIX shell");
  for (const [program, pattern] of Object.entries(NEEDS))
    if (pattern.test(typed) && !onPath(program)) context.skip(`some guides need ${program}`);
  if (!/python|\.py\b|engines\/neural/.test(typed)) return {};
  const words = ["-c", "import sys; print(sys.executable)"];
  return { python3: [execFileSync(pythonWithNumpy(context), words, { encoding: "utf8" }).trim()] };
}

for (const page of ["README.md", ...GUIDES])
  test(`${page} shows what its commands print`, async (context) => {
    const file = join(ROOT, page);
    const text = readFileSync(file, "utf8");
    const steps = stepsOf(page, text);
    expect(steps, "the page has nothing to run").not.toEqual([]);
    const programs = programsFor(context, steps.map((step) => step.text).join("\n"));
    const update = Boolean(process.env.UPDATE_DOCS);

    const { failures, updated } = await runPage(page, text, { update, programs });
    if (update && updated !== text) {
      if (readFileSync(file, "utf8") !== text) throw new Error(`${page} was edited during the run`);
      writeFileSync(file, updated);
    }
    expect(failures.length, `\n${failures.join("\n\n")}\n\nfailures`).toBe(0);
  });
