// Pointing an engine file at a checked-out revision of the program's repository.

import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { InputError } from "../../system/errors.js";
import { repositoryOf } from "../../system/git.js";
import { isFile, isWithin } from "../../system/paths.js";
import { respell } from "../external/path-words.js";
import { isBuiltin } from "../player.js";
import { runBuild } from "./build.js";
import { readEngineFile, type ExternalFile } from "./engine-file.js";
import { runsOthers } from "./find-program.js";

/** As git spells a path, whose end may not have been built yet. */
function real(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(real(dirname(path)), basename(path));
}

function nearestFolder(path: string): string {
  return existsSync(path) && !isFile(path) ? path : nearestFolder(dirname(path));
}

/** Where the engine's own program or script is, or would be once built. */
function programPath(file: ExternalFile, home: string): string {
  const cwd = resolve(home, file.cwd ?? ".");
  if (file.module !== undefined) return resolve(home, file.module);
  const { command = "", args = [] } = file;
  if (runsOthers(command)) return args.map((word) => resolve(cwd, word)).find(isFile) ?? cwd;
  const beside = resolve(home, command);
  return isFile(beside) && !isFile(resolve(cwd, command)) ? beside : resolve(cwd, command);
}

export function repositoryOfProgram(file: ExternalFile): string {
  const program = programPath(file, dirname(file.path));
  const repository = repositoryOf(nearestFolder(real(program)));
  if (repository === undefined) throw new InputError(`${program} is not in a git repository`);
  return repository;
}

/**
 * Builds the revision in `folder`, and returns the engine file with its paths led there. The
 * revision's own engine file is used if it has one. Data that git does not hold stays as it is today.
 * `led` does the same for the paths in any other text.
 */
export function builtIn(
  { repository, folder }: { readonly repository: string; readonly folder: string },
  current: ExternalFile,
): { file: ExternalFile; tracked: boolean; led: (text: string) => string } {
  const home = dirname(current.path);
  const then = (path: string): string =>
    isWithin(repository, real(path)) ? join(folder, relative(repository, real(path))) : path;
  const tracked = isWithin(folder, then(current.path)) && isFile(then(current.path));
  const file = tracked ? readEngineFile(then(current.path)) : current;
  if (isBuiltin(file)) throw new InputError(`${file.name} was a built-in engine then`);

  const cwdToday = resolve(home, file.cwd ?? ".");
  const cwd = then(cwdToday);
  mkdirSync(cwd, { recursive: true });
  if (file.build.length > 0)
    runBuild(file.build, isWithin(folder, then(home)) ? then(home) : folder);

  const orToday = (path: string): string => (existsSync(then(path)) ? then(path) : path);
  const led = (text: string): string =>
    respell(text, (word) => {
      const path = resolve(cwdToday, word);
      const meant = orToday(path);
      if (!/[./\\]/.test(word) || !existsSync(meant)) return undefined;
      return resolve(cwd, word) === meant || (isAbsolute(word) && meant === path) ? word : meant;
    });
  const ledIn = <Value>(table: Record<string, Value>): Record<string, Value | string> =>
    Object.fromEntries(
      Object.entries(table).map(([key, value]) => [
        key,
        typeof value === "string" ? led(value) : value,
      ]),
    );
  const shared = {
    cwd,
    files: file.files.map((path) => orToday(resolve(home, path))),
    options: ledIn(file.options),
  };
  const program = then(programPath(file, home));
  if (file.module !== undefined)
    return { file: { ...file, ...shared, module: program }, tracked, led };
  const isOwn = file.command !== undefined && !runsOthers(file.command);
  const words = { args: file.args?.map(led), settings: ledIn(file.settings ?? {}) };
  return {
    file: { ...file, ...shared, ...words, ...(isOwn && { command: program }) },
    tracked,
    led,
  };
}
