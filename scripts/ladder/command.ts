import { execFileSync } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
import { draftOf } from "../../src/system/drafts.js";
import { packageFile } from "../../src/system/package.js";

/** Runs a command of damarena, and returns its JSON. Its progress goes to standard error. */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- the command decides the type
export function damarena<Answer>(...args: readonly (string | number)[]): Answer {
  const output = execFileSync(
    process.execPath,
    [packageFile("dist/cli/main.js"), ...args.map(String), "--json"],
    { cwd: packageFile("."), encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] },
  );
  return JSON.parse(output);
}

/** Writes a JSON list with one row on each line. A reader never sees a half-written file. */
export function writeRows(file: string, rows: readonly object[]): void {
  writeFileSync(
    draftOf(file),
    `[\n${rows.map((row) => `  ${JSON.stringify(row)}`).join(",\n")}\n]\n`,
  );
  renameSync(draftOf(file), file);
}
