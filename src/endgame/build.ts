import { existsSync, mkdirSync, readFileSync, statfsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { compileKernel, RULES_KERNEL_FILE } from "../rules/kernel-file.js";
import { whileBuilding } from "../system/build-gate.js";
import { causeOf, InputError } from "../system/errors.js";
import { hint } from "../system/hints.js";
import { packageFile } from "../system/package.js";
import { Pool } from "../system/pool/pool.js";
import {
  bytesOf,
  leadsTo,
  materialsUpTo,
  SMALL_TABLEBASE_PIECES,
  type Material,
} from "./material.js";
import {
  DamagedTablebaseFile,
  readTablebaseFile,
  tablebaseFile,
  tablebaseFolder,
  writeTablebaseFile,
} from "./tablebase-file.js";
import { roomFor, type Tablebase } from "./tablebase.js";

export interface BuildTask {
  readonly material: Material;
  readonly entries: Tablebase["entries"];
}

export interface BuildOptions {
  readonly concurrency?: number;
  readonly signal?: AbortSignal;
  /** Called before the first file is built, and after each file is finished. */
  readonly onProgress?: (progress: {
    readonly built: number;
    readonly of: number;
    readonly share: number;
  }) => void;
}

function totalBytes(materials: readonly Material[]): number {
  return materials.reduce((sum, material) => sum + bytesOf(material), 0);
}

function checkDisk(folder: string, bytes: number): void {
  let free: number;
  try {
    mkdirSync(folder, { recursive: true });
    const { bavail, bsize } = statfsSync(folder);
    free = bavail * bsize;
  } catch (error) {
    throw new InputError(
      `${folder}: cannot keep tables here: ${causeOf(error)}; set DAMARENA_CACHE to another folder`,
    );
  }
  if (free >= bytes) return;
  const [needed, left] = [bytes, free].map((size) => Math.ceil(size / 1e6));
  throw new InputError(
    `${folder}: the tables need ${needed} MB, and ${left} MB are free; make room, or set DAMARENA_CACHE to another folder`,
  );
}

/**
 * Builds the tables of each combination of pieces in `jobs`, in the buffer that `jobs` gives for
 * it. Each file is written as soon as it is built, so that an interrupted build loses little work.
 */
async function buildAll(
  jobs: ReadonlyMap<Material, Uint8Array>,
  { entries }: Tablebase,
  options: BuildOptions,
): Promise<void> {
  const { concurrency = availableParallelism(), signal, onProgress } = options;
  const pool = new Pool<WebAssembly.Module, BuildTask, boolean>(
    packageFile("dist/endgame/build-worker.js"),
    Math.min(concurrency, jobs.size),
    // One call builds a whole table, and V8 cannot optimise a function while it runs. So this
    // compiles the rules kernel with `compileKernel`, which optimises it before the first call.
    compileKernel(readFileSync(RULES_KERNEL_FILE)),
  );
  const stop = (): void => pool.stop();
  signal?.addEventListener("abort", stop);
  const done: Material[] = [];
  const bytes = totalBytes([...jobs.keys()]);
  const report = (): void =>
    onProgress?.({ built: done.length, of: jobs.size, share: totalBytes(done) / bytes });
  report();

  const builds = new Map<Material, Promise<void>>();
  const build = async (material: Material, room: Uint8Array): Promise<void> => {
    await Promise.all(
      [...builds].flatMap(([other, built]) => (leadsTo(material, other) ? [built] : [])),
    );
    if (!(await pool.run({ material, entries }))) throw signal?.reason;
    await writeTablebaseFile(material, room);
    done.push(material);
    report();
  };
  for (const [material, room] of jobs) builds.set(material, build(material, room));
  try {
    await Promise.all(builds.values());
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
    await Promise.allSettled(builds.values());
    await pool.close();
  }
}

async function loadOrBuild(
  pieces: number,
  replacesDamaged: boolean,
  options: BuildOptions,
): Promise<Tablebase & { built: number }> {
  const materials = materialsUpTo(pieces);
  const missing = materials.filter((material) => !existsSync(tablebaseFile(material)));
  if (missing.length > 0) checkDisk(tablebaseFolder(), totalBytes(missing));

  const entries = new Map<number, Uint8Array>();
  const jobs = new Map<Material, Uint8Array>();
  for (const material of materials) {
    const { whole: room, parts } = roomFor(material);
    for (const [id, part] of parts) entries.set(id, part);
    try {
      if (missing.includes(material)) jobs.set(material, room);
      else readTablebaseFile(material, room);
    } catch (error) {
      if (!(error instanceof DamagedTablebaseFile && replacesDamaged)) throw error;
      jobs.set(material, room);
    }
  }
  const tablebase = { pieces, entries, built: jobs.size };
  if (jobs.size > 0) await whileBuilding(() => buildAll(jobs, tablebase, options), options.signal);
  return tablebase;
}

/** Checks every file with up to `pieces` pieces, and builds those that are missing or damaged. */
export function buildTablebase(
  pieces: number,
  options: BuildOptions,
): Promise<Tablebase & { built: number }> {
  return loadOrBuild(pieces, true, options);
}

export function hasTablebase(pieces: number): boolean {
  return materialsUpTo(pieces).every(
    (material) => material.pieces <= SMALL_TABLEBASE_PIECES || existsSync(tablebaseFile(material)),
  );
}

/**
 * Opens a tablebase. A small one is built if missing, but the user must build a large one, which
 * takes minutes.
 */
export async function openTablebase(
  pieces: number,
  options: BuildOptions = {},
): Promise<Tablebase> {
  if (pieces < 2) return { pieces, entries: new Map() };
  if (hasTablebase(pieces)) return loadOrBuild(pieces, false, options);
  const command = hint(["tablebase", "build"], { pieces });
  throw new InputError(
    `the tables of ${pieces} pieces are not built; ${command} takes some minutes and 2 GB`,
  );
}
