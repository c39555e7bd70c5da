// A book of openings whose leads lie in a window. A built-in engine proposes them, and any engine judges.

import { shippedEngine, type ResolvedEngine } from "../../engines/definitions/resolve.js";
import { loadResources } from "../../engines/load-resources.js";
import { isBuiltin } from "../../engines/player.js";
import { Book } from "../../openings/book.js";
import type { Attempts, ScoutSetup } from "../../openings/candidate-worker.js";
import type { Candidate, Recipe } from "../../openings/candidates.js";
import { rulesKernel } from "../../rules/kernel-file.js";
import { packageFile } from "../../system/package.js";
import { Pool } from "../../system/pool/pool.js";
import { searchEach } from "../analyst-pool.js";
import { DEFAULT_ENGINE } from "../searcher.js";
import { leadAfter, type Judge } from "./leads.js";

export interface Generation {
  readonly size: number;
  readonly onProgress?: (found: number) => void;
}

const ATTEMPTS_PER_TASK = 200;

/** After this many tasks in a row with nothing new, the window is taken to hold no more. */
const MAX_BARREN_TASKS = 50;

/** Most positions are far outside the window, which a search this many times smaller can tell. */
const SCREENING_SHARE = 50;
/** What a search to a depth or a time is taken to need. */
const USUAL_NODES = 50_000;

/** Only the judge's own scores can screen for it, since those of another engine have another scale. */
function scoutFor({ engine, limit }: Judge): { scout: ResolvedEngine; screeningNodes?: number } {
  if (!isBuiltin(engine.player.definition)) return { scout: shippedEngine(DEFAULT_ENGINE) };
  return {
    scout: engine,
    screeningNodes: Math.ceil((limit.nodes ?? USUAL_NODES) / SCREENING_SHARE),
  };
}

/** Takes the tasks' findings in the order of the tasks, so that the concurrency has no effect on the book. */
class Harvest {
  readonly openings = new Map<string, string>();
  private readonly early = new Map<number, readonly Candidate[]>();
  private nextTask = 0;
  private barrenTasks = 0;

  constructor(private readonly size: number) {}

  get complete(): boolean {
    return this.openings.size === this.size || this.barrenTasks === MAX_BARREN_TASKS;
  }

  add(task: number, found: readonly Candidate[]): void {
    this.early.set(task, found);
    for (let next; !this.complete && (next = this.early.get(this.nextTask)) !== undefined;) {
      this.early.delete(this.nextTask++);
      const before = this.openings.size;
      for (const { key, opening } of next)
        if (this.openings.size < this.size && !this.openings.has(key))
          this.openings.set(key, opening);
      this.barrenTasks = this.openings.size === before ? this.barrenTasks + 1 : 0;
    }
  }

  *tasks(): Generator<number> {
    for (let task = 0; !this.complete; task++) yield task;
  }
}

/** The book is smaller than asked if no more openings can be found. */
export async function generateBook(
  recipe: Recipe,
  judge: Judge,
  { size, onProgress }: Generation,
): Promise<Book> {
  const { scout, screeningNodes } = scoutFor(judge);
  const scouts = new Pool<ScoutSetup, Attempts, Candidate[]>(
    packageFile("dist/openings/candidate-worker.js"),
    judge.concurrency,
    {
      rules: rulesKernel(),
      resources: await loadResources([scout.player], scout.assets),
      scout: scout.player,
      recipe,
      screeningNodes,
    },
  );
  const stop = (): void => scouts.stop();
  judge.signal?.addEventListener("abort", stop);
  const harvest = new Harvest(size);
  try {
    await searchEach(harvest.tasks(), judge, async (task, search) => {
      const attempts = { first: task * ATTEMPTS_PER_TASK, count: ATTEMPTS_PER_TASK };
      const found: Candidate[] = [];
      for (const candidate of await scouts.run(attempts)) {
        if (harvest.complete || found.length === size) break;
        if (harvest.openings.has(candidate.key) || found.some(({ key }) => key === candidate.key))
          continue;
        const lead = await leadAfter(candidate.opening, judge, search);
        if (lead >= recipe.minScore && lead <= recipe.maxScore) found.push(candidate);
      }
      harvest.add(task, found);
      onProgress?.(harvest.openings.size);
    });
    return Book.of([...harvest.openings.values()]);
  } finally {
    judge.signal?.removeEventListener("abort", stop);
    await scouts.close();
  }
}
