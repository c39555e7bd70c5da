// Finds the source files of a module engine. Their hashes are part of the engine's identity, so
// every release of damarena must find the same files.

import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, extname, isAbsolute, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { BuildOptions, Metafile } from "esbuild";
import { isTypeScript } from "../../input/user-module.js";
import { InputError, messageOf, quoted } from "../../system/errors.js";
import { isFile, readBytes } from "../../system/paths.js";

const RELATIVE = /^\.\.?([\\/]|$)/;

/** Matches the name in `from "./a"`, `import "./a"`, `import("./a")` or `require("./a")`. */
const IMPORT_IN_TEXT = /\b(from|import|require)\s*(?:\(\s*)?["'`]([^"'`\n]+)["'`]/g;

interface Import {
  readonly path: string;
  /** How the file is imported, in esbuild's words, such as "import-statement" or "require-call". */
  readonly kind: string;
}

/** Thrown if esbuild's native program cannot start. The user's file may still be valid. */
class EsbuildUnavailable extends InputError {}

/** Bundles a file in memory, without running it. Returns esbuild's list of inputs and imports. */
function analyse(file: string, home: string, options: BuildOptions): Metafile {
  try {
    const { buildSync }: typeof import("esbuild") = createRequire(import.meta.url)("esbuild");
    return buildSync({
      absWorkingDir: home,
      bundle: true,
      platform: "node",
      format: "esm",
      ...options,
      write: false,
      metafile: true,
      logLevel: "silent",
    }).metafile;
  } catch (error) {
    const inSource = /^Build failed.*\n(.*)/.exec(messageOf(error))?.[1];
    if (inSource !== undefined) throw new InputError(inSource.replace("ERROR: ", ""));
    const cause = messageOf(error).trim().split("\n")[0];
    throw new EsbuildUnavailable(
      `${relative(home, file)}: listing its imports needs esbuild, which does not run here (${cause}); install damarena again`,
    );
  }
}

/** All the files that a TypeScript file imports, directly or not. */
function typeScriptFiles(entry: string, home: string): string[] {
  const { inputs } = analyse(entry, home, {
    entryPoints: [entry],
    packages: "external",
    external: ["*.node"],
  });
  return Object.keys(inputs).map((file) => resolve(home, file));
}

/**
 * Resolves an import from `folder`. This needs a new Node process there, because
 * `import.meta.resolve` always resolves relative to the calling module.
 */
function resolveImport(name: string, folder: string): string {
  const script = "process.stdout.write(import.meta.resolve(process.argv[1]))";
  const args = ["--input-type=module", "--eval", script, name];
  return fileURLToPath(
    execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8", stdio: "pipe" }),
  );
}

/**
 * Resolves an imported name as Node does, which may add a file extension or `index.js`. A `#name`
 * is defined in package.json, and may mean different files for `import` and `require`.
 */
function fileNamed(name: string, importer: string, kind: string): string | undefined {
  const asWritten = resolve(dirname(importer), name);
  if (isFile(asWritten)) return asWritten;
  try {
    return name.startsWith("#") && kind !== "require-call"
      ? resolveImport(name, dirname(importer))
      : createRequire(importer).resolve(name);
  } catch {
    return undefined;
  }
}

/**
 * Lists the names that a JavaScript file imports, without resolving them. esbuild would reject a
 * missing file even if the `import()` or `require()` that names it never runs.
 */
function importsIn(file: string, home: string): Import[] {
  const stdin = {
    contents: readBytes(file),
    sourcefile: basename(file),
    resolveDir: dirname(file),
  };
  let firstError: unknown;
  // Try both formats. Top-level `await` needs an ES module, and non-strict code needs CommonJS.
  for (const format of ["esm", "cjs"] as const) {
    try {
      const { outputs } = analyse(file, home, { stdin, format, external: ["*"], tsconfigRaw: {} });
      return Object.values(outputs).flatMap(({ imports }) => imports);
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}

/**
 * Lists everything that looks like an import in a file, without parsing the file. TypeScript may
 * write `./a` or `./a.js` for the file `a.ts`, so that name is listed too.
 */
function importsInText(file: string): Import[] {
  return [...readBytes(file).toString().matchAll(IMPORT_IN_TEXT)].flatMap(([, word, name = ""]) => {
    const kind = word === "require" ? "require-call" : "dynamic-import";
    const names = isTypeScript(file) ? [name, name.replace(/(\.js)?$/, ".ts")] : [name];
    return names.map((path) => ({ path, kind }));
  });
}

/** Resolves the imports of `file` to files, and leaves out packages. */
function filesOf(imports: readonly Import[], file: string, home: string): string[] {
  const place = relative(home, file);
  return imports.flatMap(({ path: name, kind }) => {
    const isPath = RELATIVE.test(name) || isAbsolute(name);
    if (!(isPath || name.startsWith("#")) || name.endsWith(".node")) return [];
    const found = fileNamed(name, file, kind);
    if (found === undefined && kind === "import-statement" && isPath)
      throw new InputError(`${place}: it imports ${quoted(name)}, and there is no such file`);
    if (found === undefined || !isAbsolute(found) || !isFile(found)) return [];
    // An import name that starts with `#` may also refer to a package.
    const isPackage = !isPath && relative(file, found).split(sep).includes("node_modules");
    return isPackage ? [] : [found];
  });
}

/**
 * Lists a module's file and all the files that it imports, except those of packages. With `lenient`,
 * a file that esbuild rejects is not an error, and its imports are found by searching its text.
 */
export function moduleFiles(entry: string, { lenient = false } = {}): string[] {
  const home = realpathSync(dirname(entry));
  const files = new Set([realpathSync(entry)]);
  const compiled = new Set<string>();
  // Files that are added inside the loop are visited too.
  for (const file of files) {
    let imported: string[] = [];
    try {
      if (isTypeScript(file)) for (const each of typeScriptFiles(file, home)) compiled.add(each);
      else if (/^(\.[cm]?js)?$/i.test(extname(file)))
        imported = filesOf(importsIn(file, home), file, home);
    } catch (error) {
      if (!lenient || error instanceof EsbuildUnavailable) throw error;
      imported = filesOf(importsInText(file), file, home);
    }
    for (const each of imported) files.add(realpathSync(each));
  }
  // Return paths under the folder name that the user gave, even if that folder is a link.
  const found = [...files, ...compiled].map((file) =>
    resolve(dirname(entry), relative(home, file)),
  );
  return [...new Set([entry, ...found])];
}
