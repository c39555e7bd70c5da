import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export function data(name) {
  return JSON.parse(readFileSync(new URL(`../data/${name}.json`, import.meta.url), "utf8"));
}

export function casesOf(kind) {
  return data("cases").filter((entry) => entry.kind === kind);
}

export const NO_SHARED = "tests on third-party files need the folder ../shared";

/** A file of other people's data, kept beside the checkout. The test is skipped without it. */
export function sharedFile(context, path) {
  const folder = fileURLToPath(new URL("../../../shared", import.meta.url));
  if (!existsSync(folder)) context.skip(NO_SHARED);
  const file = join(folder, path);
  if (!existsSync(file)) context.skip(`the folder ../shared lacks ${path}`);
  return file;
}
