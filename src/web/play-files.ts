// Lists every file that the page fetches, for `serve`, a lab and a published folder alike.

import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { deflate } from "node:zlib";
import { readCollection } from "../analysis/problems/collection.js";
import { openTablebase } from "../endgame/build.js";
import { materialsUpTo, SMALL_TABLEBASE_PIECES } from "../endgame/material.js";
import { Solver } from "../endgame/solver.js";
import type { Tablebase } from "../endgame/tablebase.js";
import { networkFor } from "../engines/builtin/networks.js";
import { readWeights, type Weights } from "../engines/builtin/weights.js";
import { cannotBePlayed, loadEach } from "../engines/definitions/broken.js";
import { shippedEngine } from "../engines/definitions/resolve.js";
import { shippedOwnBook } from "../engines/own-book/find-own-book.js";
import { requireBuiltin } from "../engines/player.js";
import { RULES_KERNEL_FILE, rulesKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import { packageFile } from "../system/package.js";
import {
  BOOK_PATH,
  ENGINES_PATH,
  HELPER_PATH,
  KERNEL_PATH,
  PROBLEMS_PATH,
  tablePath,
  WEIGHTS_PATH,
  WORKER_PATH,
  type EngineList,
  type PageEngine,
} from "./engine-files.js";

export interface PlayFile {
  /** The file's address, relative to the page. */
  readonly path: string;
  readonly type: string;
  /** The first call for an endgame table builds the tables, unless they are in the cache. */
  contents(): Promise<Uint8Array>;
}

export interface PlayOptions {
  /** The path of a PDN collection of problems. */
  readonly problems: string;
  /** The text encoding of the problems file. */
  readonly encoding?: string;
  /** The number of threads for timed searches. The default is one. */
  readonly threads?: number;
  /** Stops a build of the endgame tables. */
  readonly signal?: AbortSignal;
  readonly onWarning: (message: string) => void;
}

/** The type of the files that are already compressed. */
export const ZLIB_TYPE = "application/zlib";
const SCRIPT_TYPE = "text/javascript; charset=utf-8";

const ENGINES = ["neural", "pattern", "classic", "material", "random"] as const;

const deflated = promisify(deflate);

function fileOf(path: string, type: string, bytes: Uint8Array): PlayFile {
  return { path, type, contents: async () => bytes };
}

function builtFile(path: string, type: string): PlayFile {
  return fileOf(path, type, readFileSync(packageFile(`dist/web/client/${path}`)));
}

function jsonFile(path: string, value: unknown): PlayFile {
  return fileOf(path, "application/json", Buffer.from(JSON.stringify(value)));
}

/** Returns the file of weights for each variant. Variants with the same weights share a file. */
function weightFiles(name: string, weights: Weights): [Variant, PlayFile][] {
  if (weights.evaluation === "pattern") {
    const path = `${WEIGHTS_PATH}/${name}.bin`;
    const file = { path, type: ZLIB_TYPE, contents: () => deflated(weights.table) };
    return VARIANTS.map((variant) => [variant, file]);
  }
  const files = new Map<Uint8Array, PlayFile>();
  return VARIANTS.flatMap((variant): [Variant, PlayFile][] => {
    const network = networkFor(weights.networks, variant);
    if (network === undefined) return [];
    const file =
      files.get(network) ?? fileOf(`${WEIGHTS_PATH}/${name}-${variant}.bin`, ZLIB_TYPE, network);
    files.set(network, file);
    return [[variant, file]];
  });
}

function loadEngine(name: (typeof ENGINES)[number]): { engine: PageEngine; files: PlayFile[] } {
  const { file, player, assets } = shippedEngine(name);
  const { options, weights: hash } = requireBuiltin(player);
  const stored = hash === undefined ? undefined : assets.get(hash);
  const byVariant =
    stored === undefined
      ? []
      : weightFiles(name, readWeights(stored, options, new Kernel(rulesKernel()).exports));
  const weights = Object.fromEntries(byVariant.map(([variant, { path }]) => [variant, path]));
  return {
    engine: { name, about: file.about ?? "", options, weights },
    files: [...new Set(byVariant.map(([, each]) => each))],
  };
}

function tableFiles(open: () => Promise<Tablebase>): PlayFile[] {
  return materialsUpTo(SMALL_TABLEBASE_PIECES).map((material) => ({
    path: tablePath(material),
    type: ZLIB_TYPE,
    contents: async () => {
      const { entries } = await open();
      return deflated(Buffer.concat(material.slices.flatMap(({ id }) => entries.get(id) ?? [])));
    },
  }));
}

export async function playFiles(options: PlayOptions): Promise<PlayFile[]> {
  const { threads = 1, signal, onWarning } = options;
  let tables: Promise<Tablebase> | undefined;
  const openTables = (): Promise<Tablebase> =>
    (tables ??= openTablebase(SMALL_TABLEBASE_PIECES, { signal }).catch((error: unknown) => {
      tables = undefined;
      throw error;
    }));

  const { engines: loaded, broken } = loadEach(ENGINES, loadEngine);
  for (const engine of broken) onWarning(cannotBePlayed(engine));
  const { problems, rejected } = await readCollection(
    options.problems,
    async () => new Solver(await openTables()),
    options.encoding,
  );
  for (const message of rejected) onWarning(message);

  const list: EngineList = {
    engines: loaded.map(({ engine }) => engine),
    broken: broken.map(({ name }) => name),
    threads,
  };
  return [
    builtFile("main.js", SCRIPT_TYPE),
    builtFile("main.css", "text/css; charset=utf-8"),
    builtFile(WORKER_PATH, SCRIPT_TYPE),
    builtFile(HELPER_PATH, SCRIPT_TYPE),
    // The rules kernel also has the engine, so the page needs only one of the two kernels.
    fileOf(KERNEL_PATH, "application/wasm", readFileSync(RULES_KERNEL_FILE)),
    jsonFile(ENGINES_PATH, list),
    jsonFile(PROBLEMS_PATH, { problems }),
    { path: BOOK_PATH, type: ZLIB_TYPE, contents: () => deflated(shippedOwnBook().bytes) },
    ...loaded.flatMap(({ files }) => files),
    ...tableFiles(openTables),
  ];
}
