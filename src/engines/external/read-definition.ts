// From an engine file to the definition of another program.

import { statSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { at, InputError, quoted } from "../../input/errors.js";
import { commitOf } from "../../input/git.js";
import { isFile } from "../../input/paths.js";
import { unknownName } from "../../input/suggestions.js";
import { DXP_PORT } from "../../protocols/dxp.js";
import { isHubValue } from "../../protocols/hub.js";
import type { ExternalFile } from "../engine-file.js";
import type { Limit } from "../limit.js";
import { builtCommit } from "./build.js";
import { placeholdersIn, type DxpSettings, type ExternalDefinition } from "./definition.js";
import { hashFiles } from "./files.js";
import { moduleFiles } from "./module-files.js";

const WINDOWS_ENDINGS = [".exe", ".com", ".bat", ".cmd"];

/** The names that a command's file may have. On Windows `scan` is `scan.exe`, even beside a Linux `scan`. */
function fileNames(command: string, isPath: boolean): string[] {
  if (process.platform !== "win32") return isPath ? [command, `${command}.exe`] : [];
  if (WINDOWS_ENDINGS.includes(extname(command).toLowerCase())) return [command];
  return [...WINDOWS_ENDINGS.map((ending) => command + ending), ...(isPath ? [command] : [])];
}

/**
 * A command with a slash is a file, looked for in `cwd` and then beside the definition. Any other is
 * on the PATH, though on Windows those two folders come first.
 */
function programFile(command: string, cwd: string, folder: string): string | undefined {
  const isPath = /[\\/]/.test(command);
  const found = [cwd, folder]
    .flatMap((base) => fileNames(command, isPath).map((name) => resolve(base, name)))
    .find(isFile);
  if (found !== undefined || !isPath) return found;
  const advice = /\s/.test(command) ? "; put its arguments in args" : "";
  throw new InputError(`cannot start ${quoted(command)}: no such file in ${cwd}${advice}`);
}

/** The program, and the files that decide its play without being listed. */
function programOf(file: ExternalFile, cwd: string, folder: string): [string | null, string[]] {
  if (file.protocol === "module") {
    const module = resolve(folder, file.module);
    if (!isFile(module)) throw new InputError(`module: no such file ${module}`);
    return [module, moduleFiles(module)];
  }
  if (file.command === undefined) return [null, []];
  const program = programFile(file.command, cwd, folder);
  // An interpreter's first file is the engine. Later ones may be logs.
  const interpreted =
    program === undefined || /[\\/](node|python[\d.]*|java|(ba)?sh)(\.exe)?$/.test(program);
  const script = interpreted ? file.args.map((word) => resolve(cwd, word)).find(isFile) : undefined;
  const own = script ?? (interpreted ? undefined : program);
  return [program ?? file.command, own === undefined ? [] : [own]];
}

function asText(options: Readonly<Record<string, unknown>>): Record<string, string> {
  const entries = Object.entries(options).map(([name, value]) => {
    const plain =
      typeof value === "string" || typeof value === "number" || typeof value === "boolean";
    if (!plain) throw new InputError(`${name}: expected text, a number, true or false`);
    if (!isHubValue(`${name}${value}`))
      throw new InputError(`${quoted(name)}: an option cannot hold a quote or a line break`);
    return [name, String(value)];
  });
  return Object.fromEntries(entries);
}

function dxpSettings(file: ExternalFile): DxpSettings | null {
  if (file.protocol !== "dxp") return null;
  const { listen, host, port = null, fractionalMinutes, minutes = null, chat, consoleInput } = file;
  return { listen, host, port, fractionalMinutes, minutes, chat, consoleInput };
}

/** DXP has no options or ports of its own to set, so each needs a place in the arguments or the settings. */
function withPort(definition: ExternalDefinition): ExternalDefinition {
  if (definition.dxp === null) return definition;
  const places = placeholdersIn(definition);
  const unplaced = Object.keys(definition.options).find((name) => !places.has(name));
  if (unplaced !== undefined) {
    throw new InputError(
      `${unknownName("option", unplaced, [...places])}; DXP passes one only as {${unplaced}} in args or settings`,
    );
  }
  if (places.has("port")) return definition;
  return { ...definition, dxp: { ...definition.dxp, port: definition.dxp.port ?? DXP_PORT } };
}

/** `folder` is where the paths in the file start from. */
function definitionIn(
  folder: string,
  file: ExternalFile,
  changedOptions: Readonly<Record<string, string>>,
  limit: Limit | null,
): ExternalDefinition {
  const cwd = resolve(folder, file.cwd ?? ".");
  if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory() !== true)
    throw new InputError(`cwd: no such folder ${cwd}`);
  const [command, own] = programOf(file, cwd, folder);
  return withPort({
    protocol: file.protocol,
    command,
    args: file.protocol === "module" ? [] : file.args,
    cwd,
    files: at("files", () =>
      hashFiles([...own, ...file.files.map((path) => resolve(folder, path))]),
    ),
    settings: file.protocol === "module" ? {} : file.settings,
    options: at("options", () => asText({ ...file.options, ...changedOptions })),
    limit,
    variants: file.variants ?? null,
    version: file.version ?? null,
    ponder: file.protocol === "hub" && file.ponder,
    liveOptions: file.protocol === "hub" && file.liveOptions,
    restart: file.restart,
    dxp: dxpSettings(file),
  });
}

/** An engine with a repository is built from the commit among the changes, or else from HEAD. */
export function externalDefinition(
  file: ExternalFile,
  changes: Readonly<Record<string, string>>,
  limit: Limit | null,
): ExternalDefinition {
  const home = resolve(dirname(file.path));
  if (file.repository === undefined) return definitionIn(home, file, changes, limit);
  const { commit: revision = "HEAD", ...options } = changes;
  const repository = resolve(home, file.repository);
  const commit = commitOf(repository, revision);
  return {
    ...definitionIn(builtCommit(repository, commit, file.build), file, options, limit),
    source: { engine: file.name, commit },
  };
}
