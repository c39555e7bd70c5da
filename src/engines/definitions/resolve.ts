// Turns the text that a user types, `NAME[:key=value,…]`, into a `Player`: the full description of
// an engine that a run stores.

import { dirname, resolve } from "node:path";
import { parseAssignments, read, table, text } from "../../input/values.js";
import { compileKernel, kernelBytes, kernelIsStale } from "../../rules/kernel-file.js";
import { Kernel } from "../../rules/kernel.js";
import { contentHash } from "../../system/content-hash.js";
import { at, atAsync, InputError, quoted } from "../../system/errors.js";
import { isFile, readBytes } from "../../system/paths.js";
import { buildSource, type SourceOptions } from "../builds/build-source.js";
import { optionsOfKernel } from "../builtin/kernel-options.js";
import { joinWeights, readWeights, takesWeights } from "../builtin/weights.js";
import { oddsKey } from "../file-keys.js";
import { identityOf } from "../identity.js";
import { LIMIT_SETTINGS, limitFrom, makeLimit, type Limit } from "../limit.js";
import { checkKernelOptions, defaultsOf } from "../options.js";
import {
  NO_OWN_BOOK,
  ownBookFile,
  readOwnBook,
  withOwnBook,
  type FoundOwnBook,
} from "../own-book/find-own-book.js";
import {
  isBuiltin,
  type Assets,
  type BuiltinDefinition,
  type Definition,
  type Player,
} from "../player.js";
import {
  findEngineFile,
  readEngineFile,
  shippedEngineFile,
  type BuiltinFile,
  type EngineFile,
} from "./engine-file.js";
import { withLevel } from "./levels.js";
import { hasOption } from "./own-option.js";
import { externalDefinition, type BuiltSource } from "./read-definition.js";

export interface ResolvedEngine {
  readonly file: EngineFile;
  readonly player: Player;
  readonly assets: Assets;
}

export interface EngineSpec {
  readonly engine: string;
  /** The text after the colon in `NAME:key=value,…`. */
  readonly changes: string;
}

/** The keys in `NAME:key=value,…` that damarena handles itself. Other keys are engine options. */
const OWN_KEYS = table({
  name: text.optional(),
  ...LIMIT_SETTINGS,
  odds: oddsKey(),
  ownBook: text.optional(),
});

/** The keys that give way to an external engine's option of the same name, with their neutral values. */
const YIELDING_KEYS = { odds: "1", ownBook: NO_OWN_BOOK };

export function parseEngineSpec(spec: string): EngineSpec {
  // A colon that is followed by a slash belongs to a Windows drive, and does not start the options.
  const colon = isFile(spec) ? -1 : spec.search(/:(?![\\/])/);
  if (colon < 0) return { engine: spec, changes: "" };
  return { engine: spec.slice(0, colon), changes: spec.slice(colon + 1) };
}

/** Adds `key=value` to a list of changes, or replaces the value that the key has there. */
export function withChange(changes: string, key: string, value: string): string {
  const assignments = Object.entries({ ...parseAssignments(changes), [key]: value });
  return assignments.map((assignment) => assignment.join("=")).join();
}

function kernelOf(file: BuiltinFile): Uint8Array {
  if (file.kernel !== undefined) return readBytes(resolve(dirname(file.path), file.kernel));
  if (kernelIsStale()) {
    throw new InputError(
      'the kernel is older than its source in src/kernel; build it with "npm run setup"',
    );
  }
  return kernelBytes();
}

function builtinFrom(
  file: BuiltinFile,
  options: Readonly<Record<string, string>>,
  limit: Limit | null,
  kernel: Uint8Array | undefined,
): { definition: Definition; assets: Assets } {
  const code = kernel ?? at(file.path, () => kernelOf(file));
  const declared = at(`${file.path}: kernel`, () => optionsOfKernel(compileKernel(code)));
  const fileOptions = at(`${file.path}: options`, () => checkKernelOptions(declared, file.options));
  if (file.weights !== undefined && !takesWeights(fileOptions)) {
    throw new InputError(
      `${file.path}: weights are for the pattern evaluation or the neural one; set evaluation = "pattern" or "neural" under [options]`,
    );
  }
  const changed = at(`engine ${quoted(file.name)}`, () =>
    checkKernelOptions(declared, options, Object.keys(OWN_KEYS.shape)),
  );
  const values = { ...defaultsOf(declared), ...fileOptions, ...changed };
  const definition: BuiltinDefinition = {
    protocol: "builtin",
    kernel: contentHash(code),
    options: values,
    limit,
  };
  const assets = new Map([[definition.kernel, code]]);
  if (file.weights === undefined || values["evaluation"] !== fileOptions["evaluation"])
    return { definition, assets };

  const { exports } = new Kernel(compileKernel(code));
  const parts = file.weights.map((name) => {
    const path = resolve(dirname(file.path), name);
    const bytes = at(file.path, () => readBytes(path));
    return { bytes, weights: at(path, () => readWeights(bytes, values, exports)) };
  });
  const bytes = at(`${file.path}: weights`, () => joinWeights(parts, exports));
  const weights = contentHash(bytes);
  return { definition: { ...definition, weights }, assets: assets.set(weights, bytes) };
}

function readChanges(
  file: EngineFile,
  changes: string,
): { name?: string; limit?: Limit; options: Record<string, string> } {
  return at(`engine ${quoted(file.name)}`, () => {
    const { name, depth, nodes, movetime, tc, ...options } = withLevel(
      file,
      parseAssignments(changes),
    );
    const own = read(OWN_KEYS, { name, depth, nodes, movetime, tc });
    return { name: own.name, limit: limitFrom(own), options };
  });
}

function withOdds(definition: Definition, given: unknown): Definition {
  const { odds = 1 } = read(OWN_KEYS, { odds: given });
  if (odds === 1) return definition;
  if (definition.limit === null) return { ...definition, odds };
  throw new InputError(
    `odds multiply the run's limit, but this engine has its own, ${makeLimit(definition.limit)}; leave one out, or give odds=1`,
  );
}

/** A book that is `written` after the colon replaces the book of the engine's file. */
export function bookNamedBy(
  file: EngineFile,
  written?: string,
  base?: string,
): FoundOwnBook | undefined {
  const name = read(OWN_KEYS, { ownBook: written }).ownBook ?? file.ownBook ?? NO_OWN_BOOK;
  if (name === NO_OWN_BOOK) return undefined;
  const folder = written === undefined ? dirname(file.path) : base;
  return at("ownBook", () => readOwnBook(ownBookFile(name, folder)));
}

interface PlayerParts {
  /** The WebAssembly code for a built-in engine, in place of the usual one. */
  readonly kernel?: Uint8Array;
  /** The finished build. An engine that comes from git needs it. */
  readonly built?: BuiltSource;
  /** The folder at which a book's path in `changes` starts. */
  readonly base?: string;
  /** The `YIELDING_KEYS` in `changes` that are the engine's own options. */
  readonly yielded?: readonly string[];
}

/** Makes a player from an engine file, with the `key=value,…` list in `changes` applied. */
export function playerFrom(
  file: EngineFile,
  changes: string,
  { kernel, built, base, yielded = [] }: PlayerParts = {},
): ResolvedEngine {
  const given = readChanges(file, changes);
  const limit = given.limit ?? at(file.path, () => limitFrom(file)) ?? null;
  const isOurs = ([key]: [string, string]): boolean =>
    Object.hasOwn(YIELDING_KEYS, key) && !yielded.includes(key);
  const entries = Object.entries(given.options);
  const ours = Object.fromEntries(entries.filter(isOurs));
  const options = Object.fromEntries(entries.filter((entry) => !isOurs(entry)));
  const made = isBuiltin(file)
    ? builtinFrom(file, options, limit, kernel)
    : {
        definition: at(file.path, () => externalDefinition(file, options, limit, built)),
        assets: new Map(),
      };
  const { definition, assets } = at(`engine ${quoted(file.name)}`, () =>
    withOwnBook(
      { ...made, definition: withOdds(made.definition, ours["odds"] ?? file.odds) },
      bookNamedBy(file, ours["ownBook"], base),
    ),
  );
  const name = given.name ?? (changes === "" ? file.name : `${file.name}:${changes}`);
  return { file, player: { name, identity: identityOf(definition), definition }, assets };
}

/** As `playerFrom`, but an engine from git is built first. */
export async function loadEngine(
  file: EngineFile,
  changes: string,
  options: SourceOptions & Pick<PlayerParts, "kernel" | "base"> = {},
): Promise<ResolvedEngine> {
  const given = readChanges(file, changes).options;
  const built = isBuiltin(file)
    ? undefined
    : await atAsync(file.path, () => buildSource(file, given["commit"], options));
  const parts = { kernel: options.kernel, base: options.base, built };
  const doubtful = Object.entries(YIELDING_KEYS).filter(([key]) => Object.hasOwn(given, key));
  if (doubtful.length === 0 || isBuiltin(file)) return playerFrom(file, changes, parts);

  const neutral = doubtful.reduce((list, [key, value]) => withChange(list, key, value), changes);
  const player = { ...playerFrom(file, neutral, parts).player, name: file.name };
  const yielded = [];
  for (const [key] of doubtful) if (await hasOption(player, key, options.signal)) yielded.push(key);
  return playerFrom(file, changes, { ...parts, yielded });
}

/** Loads the engine that `spec` names. If `spec` comes from a file, `base` is its folder. */
export async function resolveEngine(
  spec: string,
  options: SourceOptions & { readonly base?: string } = {},
): Promise<ResolvedEngine> {
  const { engine, changes } = parseEngineSpec(spec);
  return loadEngine(readEngineFile(findEngineFile(engine, options.base)), changes, options);
}

export function shippedEngine(name: Parameters<typeof shippedEngineFile>[0]): ResolvedEngine {
  return playerFrom(readEngineFile(shippedEngineFile(name)), "");
}
