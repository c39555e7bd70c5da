import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export function data(name) {
  return JSON.parse(readFileSync(new URL(`../data/${name}.json`, import.meta.url), "utf8"));
}

export function casesOf(kind) {
  return data("cases").filter((entry) => entry.kind === kind);
}

/** A file of other people's data, kept beside the checkout. The test is skipped without it. */
export function sharedFile(context, path) {
  const file = fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));
  if (!existsSync(file)) context.skip("tests on third-party files need the folder ../shared");
  return file;
}
