// Engine definitions on disk: where they are looked for, and what they may hold.

import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import * as z from "zod";
import { at, InputError } from "../input/errors.js";
import { isFile } from "../input/paths.js";
import { packageFile } from "../input/package.js";
import { unknownName } from "../input/suggestions.js";
import { readToml } from "../input/toml.js";
import { expected, oneOf, read, table, text } from "../input/values.js";
import { LIMIT_SETTINGS } from "./limit.js";

/** Users' own definitions, under the working directory. They come before the shipped ones. */
export const ENGINE_FOLDER = "engines";

const ENGINE_FILE = table({
  name: text.optional(),
  about: text.optional(),
  protocol: oneOf("protocol", ["builtin"]).optional(),
  kernel: text.optional(),
  ...LIMIT_SETTINGS,
  options: z.record(z.string(), z.unknown(), expected("a table of options")).default({}),
});

export type EngineFile = z.output<typeof ENGINE_FILE> & {
  readonly path: string;
  readonly name: string;
};

function definitionsIn(folder: string): string[] {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() !== true) return [];
  return readdirSync(folder)
    .filter((name) => /^[^.].*\.toml$/.test(name))
    .map((name) => basename(name, ".toml"));
}

export function engineNames(): string[] {
  const names = [ENGINE_FOLDER, packageFile(ENGINE_FOLDER)].flatMap(definitionsIn);
  return [...new Set(names)].toSorted();
}

/** `base` is the folder of the file that names the engine, if a file does. */
export function findEngineFile(name: string, base?: string): string {
  const asPath = base === undefined ? name : resolve(base, name);
  // A bare name is often also the name of the engine's own program, in the same folder.
  const isPath = /\.toml$|[\\/]/i.test(name);
  const folders = [...(base === undefined ? [] : [join(base, ENGINE_FOLDER)]), ENGINE_FOLDER];
  const candidates = isPath
    ? [asPath]
    : [...folders, packageFile(ENGINE_FOLDER)].map((folder) => join(folder, `${name}.toml`));
  const found = candidates.find(isFile);
  if (found !== undefined) return found;
  throw new InputError(
    isPath ? `${asPath}: no such engine file` : unknownName("engine", name, engineNames()),
  );
}

export function readEngineFile(path: string): EngineFile {
  const toml = readToml(path);
  if (Object.keys(toml).length === 0) {
    throw new InputError(`${path}: the file defines nothing; give it at least a name`);
  }
  const settings = at(path, () => read(ENGINE_FILE, toml));
  return { ...settings, path, name: settings.name ?? basename(path).replace(/\.toml$/i, "") };
}
