// Finds the file that an engine's command refers to, and the other programs that it runs.

import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { basename, delimiter, dirname, extname, resolve } from "node:path";
import { MODULE_ENDING } from "../../input/user-module.js";
import { InputError, quoted } from "../../system/errors.js";
import { packageFile } from "../../system/package.js";
import { isFile, isWithin } from "../../system/paths.js";
import { isScript } from "../external/file-hashes.js";
import type { ExternalFile } from "./engine-file.js";
import { moduleFiles } from "./module-files.js";

/**
 * Matches the names of interpreters. An interpreter is not hashed into an engine's identity, so
 * machines may use different versions of it.
 */
const INTERPRETER =
  /^(node|deno|bun|tsx|(python|pypy|lua)[\d.]*|py|luajit|ruby|perl|php|java|dotnet|mono|(ba|da|z)?sh|cmd|pwsh|powershell|wine(64)?)(\.exe)?$/i;

/** Programs that run another command, which is given in their arguments. */
const LAUNCHER = /^(env|nice|taskset|numactl|stdbuf|timeout|setsid)$/;

const PROGRAM_ENDING = /\.(exe|jar|py|[cm]?js|sh|bat|cmd)$/i;
const MAX_WRAPPER_BYTES = 1 << 16;

const WINDOWS_ENDINGS = [".exe", ".com", ".bat", ".cmd"];

/**
 * Lists the possible file names for a command. On Windows, `scan` means `scan.exe` even if a file
 * `scan` exists.
 */
function fileNames(command: string, isPath: boolean): string[] {
  if (process.platform !== "win32") return isPath ? [command, `${command}.exe`] : [];
  if (WINDOWS_ENDINGS.includes(extname(command).toLowerCase())) return [command];
  return [...WINDOWS_ENDINGS.map((ending) => command + ending), ...(isPath ? [command] : [])];
}

/**
 * Finds a command's file. A command with a slash is searched for in `cwd`, and then next to the
 * engine file. Other commands use the PATH, but on Windows those two folders are tried first.
 */
export function programFile(
  command: string,
  cwd: string,
  folder: string,
  argumentsGo = "in args",
): string | undefined {
  const isPath = /[\\/]/.test(command);
  const found = [cwd, folder]
    .flatMap((base) => fileNames(command, isPath).map((name) => resolve(base, name)))
    .find(isFile);
  if (found !== undefined || !isPath) return found;
  const advice = /\s/.test(command) ? `; put its arguments ${argumentsGo}` : "";
  throw new InputError(`cannot start ${quoted(command)}: no such file in ${cwd}${advice}`);
}

/** Returns the engine's program, and any files that affect its play but are not in `files`. */
export function programOf(
  file: ExternalFile,
  cwd: string,
  folder: string,
): [string | null, string[]] {
  if (file.module !== undefined) {
    const module = resolve(folder, file.module);
    if (!isFile(module)) throw new InputError(`module: no such file ${module}`);
    return [module, moduleFiles(module)];
  }
  if (file.command === undefined) return [null, []];
  const program = programFile(file.command, cwd, folder);
  // For an interpreter, the first file argument is the engine. Later file arguments may be logs.
  const interpreted =
    program === undefined || /[\\/](node|python[\d.]*|java|(ba)?sh)(\.exe)?$/.test(program);
  const script = interpreted
    ? file.args?.map((word) => resolve(cwd, word)).find(isFile)
    : undefined;
  const own = script ?? (interpreted ? undefined : program);
  return [program ?? file.command, own === undefined ? [] : [own]];
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Searches the PATH for a command without a slash, as the operating system does. */
export function findOnPath(command: string, cwd: string): string | undefined {
  if (/[\\/]/.test(command)) return undefined;
  const names = process.platform === "win32" ? fileNames(command, false) : [command];
  return (process.env["PATH"] ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => resolve(cwd, folder, name)))
    .find(isExecutable);
}

export function runsOthers(command: string): boolean {
  return INTERPRETER.test(basename(command)) || LAUNCHER.test(basename(command));
}

/** Finds the program on the PATH that a launcher such as `nice` will run. */
export function launchedBy(command: string, args: readonly string[], cwd: string): string[] {
  if (!LAUNCHER.test(basename(command))) return [];
  const word = args.find((each) => findOnPath(each, cwd) ?? isFile(resolve(cwd, each)));
  const path = word === undefined || runsOthers(word) ? undefined : findOnPath(word, cwd);
  return path === undefined ? [] : [path];
}

function importsOf(script: string): string[] {
  // Skip damarena's own bundle, because the names of its imports already contain content hashes.
  if (isWithin(packageFile("dist"), script)) return [];
  // Node, Deno or Bun may be able to run a script that esbuild rejects.
  return moduleFiles(script, { lenient: true });
}

/**
 * For a JavaScript or TypeScript file, returns the files that it imports. For any other short
 * script, returns the programs whose paths appear in the script.
 */
export function partsOf(script: string, cwd: string): string[] {
  if (!isFile(script)) return [];
  if (MODULE_ENDING.test(script)) return importsOf(script);
  if (statSync(script).size > MAX_WRAPPER_BYTES) return [];
  if (!script.endsWith(".sh") && !isScript(script)) return [];
  const words = readFileSync(script, "utf8")
    .replace(/^\s*#.*/gm, "")
    .replaceAll("%~dp0", " ")
    .split(/[\s"'`;&|<>(){}=]+/);
  // Each word is tried as a path in two ways. The second way is for a path that starts with a
  // variable, such as "$here/engine".
  return words
    .filter((word) => !runsOthers(word) && !/^\/(usr\/)?s?bin\//.test(word))
    .flatMap((word) => [
      resolve(cwd, word),
      resolve(dirname(script), word.replace(/^(\$\w+)?\//, "")),
    ])
    .filter((path) =>
      PROGRAM_ENDING.test(path) ? isFile(path) : extname(path) === "" && isExecutable(path),
    )
    .flatMap((path) => [path, ...(MODULE_ENDING.test(path) ? importsOf(path) : [])]);
}
