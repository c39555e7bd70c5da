import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { WINDOWS } from "./system.js";
import { until } from "./workspace.js";

export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)))
    .find((file) => existsSync(file));
}

/** Starts `damarena serve` in a workspace, and returns its address. */
export async function serveSite(space, flags = "") {
  const { output } = space.start(`serve --port 0 --json ${flags}`);
  return JSON.parse(await until(() => output.stdout)).url;
}
