// The files that make up a module engine. They enter its identity, so the same ones must be found
// in every release. JavaScript is read here; only TypeScript needs esbuild, which is a native program.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { isTypeScript, withoutEsbuild } from "../../input/user-module.js";
import { InputError, messageOf, quoted } from "../../system/errors.js";
import { isFile, readBytes } from "../../system/paths.js";
import { importsIn, type Import } from "./imports.js";

const RELATIVE = /^\.\.?([\\/]|$)/;

/** All the files that a TypeScript file imports, directly or not. */
function typeScriptFiles(entry: string, home: string): string[] {
  try {
    const { buildSync }: typeof import("esbuild") = createRequire(import.meta.url)("esbuild");
    const { metafile } = buildSync({
      entryPoints: [entry],
      absWorkingDir: home,
      bundle: true,
      packages: "external",
      external: ["*.node"],
      platform: "node",
      format: "esm",
      write: false,
      metafile: true,
      logLevel: "silent",
    });
    return Object.keys(metafile.inputs).map((file) => resolve(home, file));
  } catch (error) {
    const inSource = /^Build failed.*\n(.*)/.exec(messageOf(error))?.[1];
    throw new InputError(
      inSource?.replace("ERROR: ", "") ?? `${relative(home, entry)}: ${withoutEsbuild(error)}`,
    );
  }
}

/** Every file that a name with computed parts could mean. One that follows a slash may span folders. */
function filesMatching([first = "", ...rest]: readonly string[], importer: string): string[] {
  const start = first.lastIndexOf("/") + 1;
  const folder = resolve(dirname(importer), first.slice(0, start));
  if (!RELATIVE.test(first) || !existsSync(folder)) return [];
  const pattern = [first.slice(start), ...rest]
    .map((part) => part.replace(/[^\w/]/g, "\\$&"))
    .reduce((before, part) => before + (/(^|\/)$/.test(before) ? ".*" : "[^/]*") + part);
  const wanted = new RegExp(`^${pattern}$`);
  return readdirSync(folder, { recursive: /\/|\.\*/.test(pattern), encoding: "utf8" })
    .filter((name) => wanted.test(name.replaceAll(sep, "/")))
    .map((name) => join(folder, name))
    .filter(isFile);
}

/** `import.meta.resolve` starts from its own module, so it is called by a Node in the given folder. */
function resolveImport(name: string, folder: string): string {
  const script = "process.stdout.write(import.meta.resolve(process.argv[1]))";
  const args = ["--input-type=module", "--eval", script, name];
  return fileURLToPath(
    execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8", stdio: "pipe" }),
  );
}

/**
 * Node may add an ending or `index.js`. It looks up a name with `#` in package.json, which may give
 * `import` another file than `require`.
 */
function fileNamed(name: string, importer: string, by: Import["by"]): string | undefined {
  const asWritten = resolve(dirname(importer), name);
  if (isFile(asWritten)) return asWritten;
  try {
    return name.startsWith("#") && by !== "require()"
      ? resolveImport(name, dirname(importer))
      : createRequire(importer).resolve(name);
  } catch {
    return undefined;
  }
}

/** The files that a JavaScript file imports directly. */
function importedBy(file: string, home: string): string[] {
  const place = relative(home, file);
  const source = new TextDecoder().decode(readBytes(file));
  return importsIn(source, place).flatMap(({ parts, by }) => {
    if (parts.length > 1) return filesMatching(parts, file);
    const [name = ""] = parts;
    const isPath = RELATIVE.test(name) || isAbsolute(name);
    if (!(isPath || name.startsWith("#")) || name.endsWith(".node")) return [];
    const found = fileNamed(name, file, by);
    if (found === undefined && by === "statement" && isPath)
      throw new InputError(`${place}: it imports ${quoted(name)}, and there is no such file`);
    if (found === undefined || !isAbsolute(found) || !isFile(found)) return [];
    // A name with `#` may also stand for a package.
    const isPackage = !isPath && relative(file, found).split(sep).includes("node_modules");
    return isPackage ? [] : [found];
  });
}

/** A module and the files of its own that it imports. Packages are left out. */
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
  // The paths are given through the module's folder as the user named it, which may be a link.
  const found = [...files, ...compiled].map((file) =>
    resolve(dirname(entry), relative(home, file)),
  );
  return [...new Set([entry, ...found])];
}
