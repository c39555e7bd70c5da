// From what a user types, `NAME[:key=value,…]`, to a player.

import { dirname, resolve } from "node:path";
import { contentHash } from "../input/content-hash.js";
import { at, InputError, quoted } from "../input/errors.js";
import { isFile, readBytes } from "../input/paths.js";
import { parseAssignments, read, table, text } from "../input/values.js";
import { compileKernel, kernelBytes, kernelIsStale } from "../rules/kernel-file.js";
import { optionsOfKernel } from "./builtin.js";
import { findEngineFile, readEngineFile, type EngineFile } from "./engine-file.js";
import { LIMIT_SETTINGS, limitFrom } from "./limit.js";
import { checkOptions, defaultsOf, type OptionDeclaration } from "./options.js";
import { identityOf, type Assets, type Definition, type Player } from "./player.js";

export interface ResolvedEngine {
  readonly file: EngineFile;
  readonly player: Player;
  readonly assets: Assets;
  readonly declared: readonly OptionDeclaration[];
}

export interface EngineSpec {
  readonly engine: string;
  /** The text after the colon. */
  readonly changes: string;
}

/** The keys after the colon that are not options of the engine. */
const OWN_KEYS = table({ name: text.optional(), ...LIMIT_SETTINGS });

export function parseEngineSpec(spec: string): EngineSpec {
  // The colon of a Windows drive is followed by a slash.
  const colon = isFile(spec) ? -1 : spec.search(/:(?![\\/])/);
  if (colon < 0) return { engine: spec, changes: "" };
  return { engine: spec.slice(0, colon), changes: spec.slice(colon + 1) };
}

function kernelOf(file: EngineFile): Uint8Array {
  if (file.kernel !== undefined) return readBytes(resolve(dirname(file.path), file.kernel));
  if (kernelIsStale()) {
    throw new InputError(
      'the kernel is older than its source in src/kernel; build it with "npm run setup"',
    );
  }
  return kernelBytes();
}

/** The player that a definition makes with `changes` applied, on its own kernel or on `kernel`. */
export function playerFrom(file: EngineFile, changes: string, kernel?: Uint8Array): ResolvedEngine {
  const code = kernel ?? at(file.path, () => kernelOf(file));
  const declared = at(`${file.path}: kernel`, () => optionsOfKernel(compileKernel(code)));
  const fileOptions = at(`${file.path}: options`, () => checkOptions(declared, file.options));
  const fileLimit = at(file.path, () => limitFrom(file));

  return at(`engine ${quoted(file.name)}`, () => {
    const { name, depth, nodes, movetime, tc, ...options } = parseAssignments(changes);
    const own = read(OWN_KEYS, { name, depth, nodes, movetime, tc });
    const changed = checkOptions(declared, options, Object.keys(OWN_KEYS.shape));
    const definition: Definition = {
      protocol: "builtin",
      kernel: contentHash(code),
      options: { ...defaultsOf(declared), ...fileOptions, ...changed },
      limit: limitFrom(own) ?? fileLimit ?? null,
    };
    const player: Player = {
      name: own.name ?? (changes === "" ? file.name : `${file.name}:${changes}`),
      identity: identityOf(definition),
      definition,
    };
    return { file, player, assets: new Map([[definition.kernel, code]]), declared };
  });
}

/** `base` is the folder of the file that names the engine, if a file does. */
export function resolveEngine(spec: string, base?: string): ResolvedEngine {
  const { engine, changes } = parseEngineSpec(spec);
  return playerFrom(readEngineFile(findEngineFile(engine, base)), changes);
}
