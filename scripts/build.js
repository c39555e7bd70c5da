// Builds dist/: the bundled code, its type declarations, and the kernel.

import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Native code, packages that start threads from their own files, and compilers. Users install all of
 * these except AssemblyScript, and also the two packages that src/input/encoding.ts loads on demand.
 * All else is bundled, and so belongs in `devDependencies`.
 */
const UNBUNDLED = [
  "better-sqlite3",
  "piscina",
  "assemblyscript",
  "esbuild",
  "tsx",
  "bullmq",
  "ioredis",
  // CommonJS, whose calls of `require` for Node's own modules fail in an ES module bundle.
  "cross-spawn",
];

/** The compiler puts parts of its runtime and standard library into the kernel. */
const KERNEL_RUNTIME = "node_modules/assemblyscript/std";

const ENTRIES = ["index.ts", "cli/main.ts", "**/*-worker.ts", "engines/builtin/build-kernel.ts"];
const CLIENT_ENTRIES = [
  "main.tsx",
  "stored.tsx",
  "engine/worker.ts",
  "engine/helper.ts",
  "published/offline-cache.ts",
];

/**
 * Makes yargs measure text with our function. Its own versions of string-width are slow to load and
 * to call, and would add about a quarter to the time of `--help`.
 * @type {import("esbuild").Plugin}
 */
const QUICK_WIDTH = {
  name: "quick-width",
  setup(bundler) {
    const path = join(root, "src/cli/text/width.ts");
    bundler.onResolve({ filter: /^string-width$/ }, ({ importer }) =>
      importer === path ? undefined : { path },
    );
  },
};

/**
 * Node takes about a millisecond for each module, and our dependencies have hundreds. Bundled, a
 * command or a thread starts in a third of the time.
 * @returns {Promise<string[]>} the files that went in
 */
async function bundle() {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES.map((entry) => `src/${entry}`),
    outbase: "src",
    outdir: "dist",
    // Two levels below the package's root, like the source: see `packageFile`.
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: UNBUNDLED,
    plugins: [QUICK_WIDTH],
    metafile: true,
    logLevel: "error",
  });
  return Object.keys(metafile.inputs);
}

/**
 * Gives the rules their kernel from a download, where Node reads a file. Any other import of a Node
 * module fails the build.
 * @type {import("esbuild").Plugin}
 */
const KERNEL_IN_BROWSER = {
  name: "kernel-in-browser",
  setup(bundler) {
    const path = join(root, "src/web/client/engine/kernel-module.ts");
    bundler.onResolve({ filter: /\/kernel-file\.js$/ }, () => ({ path }));
  },
};

/**
 * The scripts and the style are served, and copied into reports and published sites, so each begins
 * with the licences of the code in it.
 * @returns {Promise<string[]>} the files that went into them
 */
async function bundleClient() {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: CLIENT_ENTRIES.map((entry) => `src/web/client/${entry}`),
    outdir: "dist/web/client",
    bundle: true,
    minify: true,
    target: "es2022",
    plugins: [KERNEL_IN_BROWSER],
    metafile: true,
    logLevel: "error",
  });
  const own = `damarena\n\n${readFileSync(join(root, "LICENSE"), "utf8")}`;
  for (const [name, { inputs }] of Object.entries(metafile.outputs)) {
    const file = join(root, name);
    const notices = `${own}\n\n${licencesOf(Object.keys(inputs))}`;
    writeFileSync(file, `/*!\n${notices}*/\n${readFileSync(file, "utf8")}`);
  }
  return Object.keys(metafile.inputs);
}

/**
 * @param {string[]} inputs
 * @returns {string} the licences of the packages that they come from
 */
function licencesOf(inputs) {
  const folders = inputs.flatMap(
    (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  const texts = [...new Set(folders)].toSorted().map((folder) => {
    const notices = readdirSync(join(root, folder))
      .filter((name) => /^(licen[cs]e|notice|copying)/i.test(name))
      .map((name) => readFileSync(join(root, folder, name), "utf8"));
    if (notices.length === 0) throw new Error(`${folder} is bundled, but has no licence file`);
    return [folder.replace(/.*node_modules\//, ""), ...notices].join("\n\n");
  });
  return texts.join("\n\n");
}

/** @returns {Promise<void>} */
export async function buildCode() {
  const dist = join(root, "dist");
  // The kernel is slow to build, and has a stamp of its own.
  for (const name of existsSync(dist) ? readdirSync(dist) : []) {
    if (!name.startsWith("kernel.")) rmSync(join(dist, name), { recursive: true });
  }
  writeFileSync(
    join(dist, "LICENSES.txt"),
    licencesOf([...(await bundle()), ...(await bundleClient()), KERNEL_RUNTIME]),
  );
  chmodSync(join(dist, "cli/main.js"), 0o755);

  /** @type {typeof import("../src/engines/builtin/build-kernel.js")} */
  const { refreshKernel } = await import(
    pathToFileURL(join(dist, "engines/builtin/build-kernel.js")).href
  );
  await refreshKernel();
}

/**
 * The compiler declares every module, but a program can reach only what the library's index does.
 * @returns {void}
 */
export function pruneTypes() {
  const dist = join(root, "dist");
  const compiler = join(root, "node_modules/typescript/bin/tsc");
  const flags = ["--ignoreConfig", "--listFilesOnly", "--module", "nodenext"];
  const listing = execFileSync(process.execPath, [compiler, ...flags, join(dist, "index.d.ts")]);
  const reached = new Set(
    String(listing)
      .split(/\r?\n/)
      .map((file) => resolve(file)),
  );
  for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
    if (name.endsWith(".d.ts") && !reached.has(join(dist, name))) rmSync(join(dist, name));
  }
}
