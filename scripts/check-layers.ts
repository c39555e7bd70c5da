// Fails if a folder of src/ imports from one that stands after it in this list.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const LAYERS = [
  "kernel",
  "input",
  "pool",
  "rules",
  "notation",
  "stats",
  "protocols",
  "endgame",
  "engines",
  "openings",
  "game",
  "store",
  "arena",
  "problems",
  "tuning",
  "cluster",
  "web",
  "cli",
  "library",
  "index",
];

const RELATIVE_IMPORT = /(?:\bfrom|\bimport)\s*\(?\s*["'](\.[^"']*)["']/g;

const root = process.argv[2] ?? "src";

function layerOf(file: string): string {
  return (relative(root, file).split(sep)[0] ?? "").replace(/\.[jt]s$/, "");
}

function* breaches(file: string): Generator<string> {
  const own = layerOf(file);
  if (!LAYERS.includes(own))
    yield `${file}: "${own}" is not a layer; add it to scripts/check-layers.ts`;
  for (const [, path = ""] of readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)) {
    const other = layerOf(join(dirname(file), path));
    // The kernel is another language, and is reached only as WebAssembly.
    const allowed =
      other === own || (LAYERS.indexOf(other) > 0 && LAYERS.indexOf(other) < LAYERS.indexOf(own));
    if (!allowed) yield `${file}: ${own} may not import ${path}`;
  }
}

const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) =>
  /\.tsx?$/.test(name),
);
const found = files.flatMap((name) => [...breaches(join(root, name))]);
console.log(
  found.length > 0 ? found.join("\n") : `${files.length} files import in the right direction`,
);
process.exitCode = found.length > 0 ? 1 : 0;
