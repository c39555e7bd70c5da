// Fails if a folder of src/ imports from one that stands after it in this list, if files import
// each other in a cycle, types included, or if a folder has grown too long to take in.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const LAYERS = [
  "kernel",
  "system",
  "input",
  "rules",
  "notation",
  "stats",
  "protocols",
  "endgame",
  "engines",
  "openings",
  "game",
  "store",
  "formats",
  "results",
  "run",
  "archive",
  "analysis",
  "export",
  "tuning",
  "jobs",
  "cluster",
  "lab",
  "library",
  "web",
  "cli",
  "index",
];

const MAX_FILES = 20;
/** A plain list, with a file for each command. */
const UNLIMITED = join("cli", "commands");

const RELATIVE_IMPORT = /(?:\bfrom|\bimport)\s*\(?\s*["'](\.[^"']*)["']/g;

const root = process.argv[2] ?? "src";

const files = readdirSync(root, { recursive: true, encoding: "utf8" })
  .filter((name) => /\.tsx?$/.test(name))
  .toSorted()
  .map((name) => join(root, name));

function importsOf(file: string): string[] {
  return [...readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)].map(([, path = ""]) => path);
}

function layerOf(file: string): string {
  return (relative(root, file).split(sep)[0] ?? "").replace(/\.[jt]s$/, "");
}

function* upwardImports(file: string): Generator<string> {
  const own = layerOf(file);
  if (!LAYERS.includes(own))
    yield `${file}: "${own}" is not a layer; add it to scripts/check-layers.ts`;
  for (const path of importsOf(file)) {
    const other = layerOf(join(dirname(file), path));
    // The kernel is another language, and is reached only as WebAssembly.
    const allowed =
      other === own || (LAYERS.indexOf(other) > 0 && LAYERS.indexOf(other) < LAYERS.indexOf(own));
    if (!allowed) yield `${file}: ${own} may not import ${path}`;
  }
}

const visited = new Set<string>();

/** A depth-first search, in which `chain` is the files that have led to this one. */
function* cycles(file: string, chain: readonly string[] = []): Generator<string> {
  if (chain.includes(file))
    yield `import cycle: ${[...chain.slice(chain.indexOf(file)), file].join(" -> ")}`;
  if (visited.has(file)) return;
  visited.add(file);
  for (const path of new Set(importsOf(file))) {
    const stem = join(dirname(file), path).replace(/\.js$/, "");
    const source = [`${stem}.ts`, `${stem}.tsx`].find(existsSync);
    if (source !== undefined) yield* cycles(source, [...chain, file]);
  }
}

function* crowdedFolders(): Generator<string> {
  for (const folder of new Set(files.map(dirname))) {
    const { length } = files.filter((file) => dirname(file) === folder);
    if (length > MAX_FILES && relative(root, folder) !== UNLIMITED)
      yield `${folder}: ${length} files are more than ${MAX_FILES}; sort them into folders`;
  }
}

const found = [
  ...files.flatMap((file) => [...upwardImports(file), ...cycles(file)]),
  ...crowdedFolders(),
];
console.log(found.length > 0 ? found.join("\n") : `${files.length} files keep to the layout`);
process.exitCode = found.length > 0 ? 1 : 0;
