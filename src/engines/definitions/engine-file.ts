// Engine definitions on disk: where they are looked for, and what they may hold.

import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import * as z from "zod";
import { unknownName } from "../../input/suggestions.js";
import { inCamelCase, readToml } from "../../input/toml.js";
import { MODULE_ENDING } from "../../input/user-module.js";
import {
  anyText,
  expected,
  listOf,
  oneOf,
  read,
  realNumber,
  table,
  text,
  truth,
  wholeNumber,
} from "../../input/values.js";
import { VARIANTS } from "../../rules/variant.js";
import { at, InputError } from "../../system/errors.js";
import { LOOPBACK } from "../../system/network.js";
import { packageFile } from "../../system/package.js";
import { isFile } from "../../system/paths.js";
import { LIMIT_SETTINGS } from "../limit.js";

/** Users' own definitions, under the working directory. They come before the shipped ones. */
export const ENGINE_FOLDER = "engines";

/** The strongest first. In a checkout their folder also holds its user's own. */
export const SHIPPED_ENGINES = ["pattern", "classic", "material", "greedy", "random"] as const;

const PROTOCOL = z.looseObject({
  protocol: oneOf("protocol", ["builtin", "module", "hub", "dxp"]).default("builtin"),
});

const ANY_ENGINE = {
  name: text.optional(),
  about: text.optional(),
  ...LIMIT_SETTINGS,
  options: z.record(z.string(), z.unknown(), expected("a table of options")).default({}),
};

const EXTERNAL = {
  ...ANY_ENGINE,
  cwd: text.optional(),
  files: listOf(text).default([]),
  unhashed: listOf(text).default([]),
  repository: text.optional(),
  commit: text.optional(),
  build: listOf(anyText).default([]),
  variants: listOf(oneOf("variant", VARIANTS)).optional(),
  version: text.optional(),
  restart: truth.default(false),
};

const PROGRAM = {
  ...EXTERNAL,
  args: listOf(anyText).default([]),
  settings: z
    .record(
      z.string().regex(/^(?!\.\.?$)[^\\/]+$/),
      anyText,
      expected("a table of file names and their texts"),
    )
    .default({}),
};

const FILES = {
  builtin: table({
    protocol: z.literal("builtin"),
    ...ANY_ENGINE,
    kernel: text.optional(),
    weights: text.optional(),
  }),
  module: table({ protocol: z.literal("module"), ...EXTERNAL, module: text }),
  hub: table({
    protocol: z.literal("hub"),
    ...PROGRAM,
    command: text,
    ponder: truth.default(false),
    liveOptions: truth.default(false),
    setupErrors: oneOf("value", ["stop", "warn"]).default("stop"),
  }),
  dxp: table({
    protocol: z.literal("dxp"),
    ...PROGRAM,
    command: text.optional(),
    listen: truth.default(false),
    host: text.default(LOOPBACK),
    port: wholeNumber(1, 65_535).optional(),
    fractionalMinutes: truth.default(false),
    minutes: realNumber(0, 999).optional(),
    chat: listOf(text).default([]),
    consoleInput: truth.default(false),
  }),
};

type Settings = z.output<(typeof FILES)[keyof typeof FILES]>;

export type EngineFile = Settings & { readonly path: string; readonly name: string };
export type BuiltinFile = Extract<EngineFile, { protocol: "builtin" }>;
export type ExternalFile = Exclude<EngineFile, BuiltinFile>;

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
  const isPath = /\.toml$|[\\/]/i.test(name) || MODULE_ENDING.test(name);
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
  // A module needs no definition: its own file will do.
  const toml = MODULE_ENDING.test(path)
    ? { protocol: "module", module: basename(path) }
    : readToml(path);
  if (Object.keys(toml).length === 0) {
    throw new InputError(`${path}: the file defines nothing; give it at least a name`);
  }
  const settings = at(path, () => {
    const written = read(PROTOCOL, inCamelCase(toml));
    if (written.protocol === "builtin" && ("command" in written || "module" in written)) {
      throw new InputError('another program needs a protocol: "hub", "dxp" or "module"');
    }
    return read<Settings>(FILES[written.protocol], written);
  });
  return { ...settings, path, name: settings.name ?? basename(path).replace(/\.\w+$/, "") };
}
