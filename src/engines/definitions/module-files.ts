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

/** Thrown if esbuild's native program cannot start. The user's file may still be valid. */
export class EsbuildUnavailable extends InputError {}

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
function importsIn(file: string, home: string): { path: string; kind: string }[] {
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

/** The files that a JavaScript file imports directly. */
function importedBy(file: string, home: string): string[] {
  const place = relative(home, file);
  return importsIn(file, home).flatMap(({ path: name, kind }) => {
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

/** Lists a module's file and all the files that it imports, except those of packages. */
export function moduleFiles(entry: string): string[] {
  const home = realpathSync(dirname(entry));
  const files = new Set([realpathSync(entry)]);
  const compiled = new Set<string>();
  // Files that are added inside the loop are visited too.
  for (const file of files) {
    if (isTypeScript(file)) for (const each of typeScriptFiles(file, home)) compiled.add(each);
    else if (/^(\.[cm]?js)?$/i.test(extname(file)))
      for (const each of importedBy(file, home)) files.add(realpathSync(each));
  }
  // Return paths under the folder name that the user gave, even if that folder is a link.
  const found = [...files, ...compiled].map((file) =>
    resolve(dirname(entry), relative(home, file)),
  );
  return [...new Set([entry, ...found])];
}
