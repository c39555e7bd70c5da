import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { InputError } from "../../system/errors.js";
import { workTreeHolding } from "../../system/git/repository.js";
import { isFile, isWithin } from "../../system/paths.js";
import { runBuild, type BuildCommand } from "../builds/build-command.js";
import { respell, respellValues } from "../external/path-words.js";
import { isBuiltin } from "../player.js";
import { readEngineFile, type ExternalFile } from "./engine-file.js";
import { runsOthers } from "./find-program.js";

/** Resolves symbolic links as git does, even in a path that does not exist until the build. */
function real(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(real(dirname(path)), basename(path));
}

function programPath(file: ExternalFile, home: string): string {
  const cwd = resolve(home, file.cwd ?? ".");
  if (file.module !== undefined) return resolve(home, file.module);
  const { command = "", args = [] } = file;
  if (runsOthers(command)) return args.map((word) => resolve(cwd, word)).find(isFile) ?? cwd;
  const beside = resolve(home, command);
  return isFile(beside) && !isFile(resolve(cwd, command)) ? beside : resolve(cwd, command);
}

export async function repositoryOfProgram(file: ExternalFile): Promise<string> {
  const program = programPath(file, dirname(file.path));
  const repository = await workTreeHolding(real(program));
  if (repository === undefined) throw new InputError(`${program} is not in a git repository`);
  return repository;
}

/**
 * Builds the git revision that is checked out in `folder`, and returns the engine file with its
 * paths changed to point into `folder`. If the revision has its own engine file, that file is used.
 * Paths to data outside git are left unchanged. The returned `redirect` rewrites the paths in any
 * other text in the same way.
 */
export async function buildRevision(
  { repository, folder }: { readonly repository: string; readonly folder: string },
  current: ExternalFile,
  building: Pick<BuildCommand, "label" | "log" | "signal">,
): Promise<{ file: ExternalFile; tracked: boolean; redirect: (text: string) => string }> {
  const home = dirname(current.path);
  const inCheckout = (path: string): string =>
    isWithin(repository, real(path)) ? join(folder, relative(repository, real(path))) : path;
  const tracked = isWithin(folder, inCheckout(current.path)) && isFile(inCheckout(current.path));
  const file = tracked ? readEngineFile(inCheckout(current.path)) : current;
  if (isBuiltin(file)) throw new InputError(`${file.name} was a built-in engine then`);

  const workTreeCwd = resolve(home, file.cwd ?? ".");
  const cwd = inCheckout(workTreeCwd);
  mkdirSync(cwd, { recursive: true });
  const place = isWithin(folder, inCheckout(home)) ? inCheckout(home) : folder;
  if (file.build.length > 0) await runBuild({ ...file, ...building, cwd: place });

  const inCheckoutIfThere = (path: string): string =>
    existsSync(inCheckout(path)) ? inCheckout(path) : path;
  const redirectWord = (word: string): string | undefined => {
    const path = resolve(workTreeCwd, word);
    const meant = inCheckoutIfThere(path);
    if (!/[./\\]/.test(word) || !existsSync(meant)) return undefined;
    return resolve(cwd, word) === meant || (isAbsolute(word) && meant === path) ? word : meant;
  };
  const redirect = (text: string): string => respell(text, redirectWord);
  const redirectBook = (name: string): string => {
    const path = inCheckoutIfThere(resolve(home, name));
    return isFile(path) ? path : name;
  };
  const program = inCheckout(programPath(file, home));
  const redirected: ExternalFile = {
    ...file,
    cwd,
    files: file.files.map((path) => inCheckoutIfThere(resolve(home, path))),
    ...(file.ownBook !== undefined && { ownBook: redirectBook(file.ownBook) }),
    options: respellValues(file.options, redirectWord),
    settings: respellValues(file.settings ?? {}, redirectWord),
    args: file.args?.map(redirect),
    ...(file.module !== undefined && { module: program }),
    ...(file.command !== undefined && !runsOthers(file.command) && { command: program }),
  };
  return { file: redirected, tracked, redirect };
}
