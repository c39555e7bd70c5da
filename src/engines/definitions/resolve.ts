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
import { readWeights, takesWeights } from "../builtin/weights.js";
import { oddsKey } from "../file-keys.js";
import { identityOf } from "../identity.js";
import { LIMIT_SETTINGS, limitFrom, makeLimit, type Limit } from "../limit.js";
import { checkKernelOptions, defaultsOf } from "../options.js";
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
const OWN_KEYS = table({ name: text.optional(), ...LIMIT_SETTINGS, odds: oddsKey() });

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

  const path = resolve(dirname(file.path), file.weights);
  const bytes = at(file.path, () => readBytes(path));
  at(path, () => readWeights(bytes, values, new Kernel(compileKernel(code)).exports));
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

/**
 * Makes a player from an engine file, with the `key=value,…` list in `changes` applied. If `kernel`
 * is given, a built-in engine uses it as its WebAssembly code. For an engine that comes from git,
 * the caller must pass the finished build in `built`. If `hasOddsOption` is set, `odds` in `changes`
 * is the engine's own option.
 */
export function playerFrom(
  file: EngineFile,
  changes: string,
  {
    kernel,
    built,
    hasOddsOption = false,
  }: {
    readonly kernel?: Uint8Array;
    readonly built?: BuiltSource;
    readonly hasOddsOption?: boolean;
  } = {},
): ResolvedEngine {
  const given = readChanges(file, changes);
  const limit = given.limit ?? at(file.path, () => limitFrom(file)) ?? null;
  const { odds: written, ...others } = given.options;
  const options = hasOddsOption ? given.options : others;
  const made = isBuiltin(file)
    ? builtinFrom(file, options, limit, kernel)
    : {
        definition: at(file.path, () => externalDefinition(file, options, limit, built)),
        assets: new Map(),
      };
  const { assets } = made;
  const definition = at(`engine ${quoted(file.name)}`, () =>
    withOdds(made.definition, hasOddsOption ? file.odds : (written ?? file.odds)),
  );
  const name = given.name ?? (changes === "" ? file.name : `${file.name}:${changes}`);
  return { file, player: { name, identity: identityOf(definition), definition }, assets };
}

/** As `playerFrom`, but an engine from git is built first. */
export async function loadEngine(
  file: EngineFile,
  changes: string,
  options: SourceOptions & { readonly kernel?: Uint8Array } = {},
): Promise<ResolvedEngine> {
  const { commit, odds } = readChanges(file, changes).options;
  const built = isBuiltin(file)
    ? undefined
    : await atAsync(file.path, () => buildSource(file, commit, options));
  const parts = { kernel: options.kernel, built };
  if (odds === undefined || isBuiltin(file)) return playerFrom(file, changes, parts);
  const { player } = playerFrom(file, withChange(changes, "odds", "1"), parts);
  const hasOddsOption = await hasOption({ ...player, name: file.name }, "odds", options.signal);
  return playerFrom(file, changes, { ...parts, hasOddsOption });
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
