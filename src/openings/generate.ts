import type { EngineResources } from "../engines/builtin/resources.js";
import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import { loadResources } from "../engines/load-resources.js";
import type { Player } from "../engines/player.js";
import { rulesKernel } from "../rules/kernel-file.js";
import { packageFile } from "../system/package.js";
import { Pool } from "../system/pool/pool.js";
import { Book } from "./book.js";
import type { Candidate, Recipe } from "./candidates.js";

export interface GeneratorSetup {
  readonly rules: WebAssembly.Module;
  readonly resources: EngineResources;
  readonly judge: Player;
  readonly recipe: Recipe;
}

export interface Attempts {
  readonly first: number;
  readonly count: number;
}

export interface Generation {
  readonly size: number;
  readonly concurrency: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (found: number) => void;
}

const ATTEMPTS_PER_TASK = 200;

/** After this many tasks in a row with nothing new, the window is taken to hold no more. */
const MOST_BARREN_TASKS = 50;

/**
 * A book of openings whose scores lie in a window. It is smaller than asked if no more can be
 * found. Attempts are taken in order, so the concurrency has no effect on it.
 */
export async function generateBook(
  recipe: Recipe,
  { player, assets }: ResolvedEngine,
  { size, concurrency, signal, onProgress }: Generation,
): Promise<Book> {
  const pool = new Pool<GeneratorSetup, Attempts, Candidate[]>(
    packageFile("dist/openings/generate-worker.js"),
    concurrency,
    {
      rules: rulesKernel(),
      resources: await loadResources([player], assets),
      judge: player,
      recipe,
    },
  );
  const stop = (): void => pool.stop();
  signal?.addEventListener("abort", stop);
  const openings = new Map<string, string>();
  const queue: Promise<Candidate[]>[] = [];
  try {
    for (let first = 0, barren = 0; openings.size < size && barren < MOST_BARREN_TASKS;) {
      for (; queue.length < 2 * concurrency; first += ATTEMPTS_PER_TASK) {
        const task = pool.run({ first, count: ATTEMPTS_PER_TASK });
        // It is awaited below, in order; until then a failure must not count as unhandled.
        task.catch(() => {});
        queue.push(task);
      }
      const before = openings.size;
      for (const { key, opening } of (await queue.shift()) ?? []) {
        if (openings.size < size && !openings.has(key)) openings.set(key, opening);
      }
      signal?.throwIfAborted();
      barren = openings.size === before ? barren + 1 : 0;
      onProgress?.(openings.size);
    }
    return Book.of([...openings.values()]);
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
    await Promise.allSettled(queue);
    await pool.close();
  }
}
