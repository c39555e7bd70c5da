// The files that the page fetches to run the rules and the engine. Their paths are relative to the
// page. `play-files.ts` supplies their contents.

import type { Material } from "../endgame/material.js";
import type { OptionValues } from "../engines/options.js";
import type { Variant } from "../rules/variant.js";

export const KERNEL_PATH = "engine/kernel.wasm";
export const WORKER_PATH = "engine/worker.js";
export const HELPER_PATH = "engine/helper.js";
export const ENGINES_PATH = "engine/engines.json";
export const PROBLEMS_PATH = "engine/problems.json";
/** The book of the strongest engine, as a zlib stream. */
export const BOOK_PATH = "engine/book.bin";
export const WEIGHTS_PATH = "engine/weights";
export const TABLES_PATH = "engine/tables/";

/** The status with which a server refuses a file to a page from before an upgrade. */
export const OTHER_EDITION = 410;

/** The file is a zlib stream of the material's tables, one after the other. */
export function tablePath({ name }: Material): string {
  return `${TABLES_PATH}${name}.bin`;
}

export interface PageEngine {
  readonly name: string;
  readonly about: string;
  readonly options: OptionValues;
  /** The path of the weights for each variant, if any. A file is a zlib stream of the kernel's array. */
  readonly weights: Readonly<Partial<Record<Variant, string>>>;
}

/** The contents of `ENGINES_PATH`. */
export interface EngineList {
  readonly engines: readonly PageEngine[];
  /** The names of the engines that could not be loaded. The reasons name files, so they are private. */
  readonly broken: readonly string[];
  /** The number of threads for timed searches, in a browser that allows shared memory. */
  readonly threads: number;
}
