import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod";
import { unknownName } from "../../input/suggestions.js";
import { inCamelCase, readToml } from "../../input/toml.js";
import { MODULE_ENDING } from "../../input/user-module.js";
import { oneOf, read } from "../../input/values.js";
import { at, InputError, quoted } from "../../system/errors.js";
import { repositoryFrom } from "../../system/git/repository.js";
import { packageFile } from "../../system/package.js";
import { isFile, isFolder } from "../../system/paths.js";
import type { BuiltinKeys, ExternalKeys } from "../file-keys.js";
import { EXTERNAL_KINDS, kindOf, KINDS } from "../kinds.js";
import { isBuiltin } from "../player.js";

/**
 * The folder for users' engine files, relative to the working directory. An engine here takes
 * priority over a shipped engine with the same name.
 */
export const ENGINE_FOLDER = "engines";

/**
 * The engines that come with damarena, strongest first. They are listed here because, in a git
 * checkout, their folder also holds the user's engines.
 */
const SHIPPED_ENGINES = ["neural", "pattern", "classic", "material", "greedy", "random"] as const;

export function shippedEngineFile(name: (typeof SHIPPED_ENGINES)[number]): string {
  return packageFile(`${ENGINE_FOLDER}/${name}.toml`);
}

const PROTOCOL = z.looseObject({
  protocol: oneOf(
    "protocol",
    KINDS.map(({ protocol }) => protocol),
  ).default("builtin"),
});

type Located<Keys> = Keys & { readonly path: string; readonly name: string };

export type BuiltinFile = Located<BuiltinKeys>;
export type ExternalFile = Located<ExternalKeys>;
export type EngineFile = BuiltinFile | ExternalFile;

function definitionsIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder)
    .filter((name) => /^[^.].*\.toml$/.test(name))
    .map((name) => basename(name, ".toml"));
}

export function engineNames(): string[] {
  const names = [ENGINE_FOLDER, packageFile(ENGINE_FOLDER)].flatMap(definitionsIn);
  return [...new Set(names)].toSorted();
}

/**
 * Whether `name` is a file path. A plain name such as `scan` is never taken as a path, because the
 * engine's program often has that name too.
 */
export function isEnginePath(name: string): boolean {
  return /\.toml$|[\\/]/i.test(name) || MODULE_ENDING.test(name);
}

/** Finds an engine's file. If `name` was read from a file, `base` is that file's folder. */
export function findEngineFile(name: string, base?: string): string {
  const asPath = base === undefined ? name : resolve(base, name);
  const isPath = isEnginePath(name);
  const folders = [...(base === undefined ? [] : [join(base, ENGINE_FOLDER)]), ENGINE_FOLDER];
  const candidates = isPath
    ? [asPath]
    : [...folders, packageFile(ENGINE_FOLDER)].map((folder) => join(folder, `${name}.toml`));
  const found = candidates.find(isFile);
  if (found !== undefined) return found;
  if (engineNames().includes(name))
    throw new InputError(`${name}.toml is a folder, or a link that leads nowhere`);
  throw new InputError(
    isPath ? `${asPath}: no such engine file` : unknownName("engine", name, engineNames()),
  );
}

export function readEngineFile(path: string): EngineFile {
  // A module can be used directly, without an engine file.
  const toml = MODULE_ENDING.test(path)
    ? { protocol: "module", module: basename(path) }
    : readToml(path);
  if (Object.keys(toml).length === 0) {
    throw new InputError(`${path}: the file defines nothing; give it at least a name`);
  }
  const settings = at(path, () => {
    const written = read(PROTOCOL, inCamelCase(toml));
    if (written.protocol === "builtin" && ("command" in written || "module" in written)) {
      const names = EXTERNAL_KINDS.map(({ protocol }) => quoted(protocol));
      throw new InputError(
        `another program needs a protocol: ${names.slice(0, -1).join(", ")} or ${names.at(-1)}`,
      );
    }
    return read(kindOf(written).keys(), written);
  });
  return { ...settings, path, name: settings.name ?? basename(path).replace(/\.\w+$/, "") };
}

export function repositoryOfEngine(file: EngineFile): string | undefined {
  if (isBuiltin(file) || file.repository === undefined) return undefined;
  const { path, repository } = file;
  return at(path, () => repositoryFrom(dirname(path), repository));
}
