// Generates a book of openings in which one side's advantage is in a given range. A built-in engine
// proposes the openings, and any engine (the judge) can score them.

import { shippedEngine } from "../../engines/definitions/resolve.js";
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

const ATTEMPTS_PER_TASK = 200;

/** Generation stops after this many tasks in a row have found no new opening. */
const MAX_EMPTY_TASKS = 50;

/**
 * Each candidate opening first gets a short search, whose node limit is the full limit divided by
 * this number. The short search rejects most candidates, because their scores are far outside the
 * requested range.
 */
const SCREENING_SHARE = 50;
/** The node count that is assumed for a search with a depth or time limit. */
const USUAL_NODES = 50_000;

/**
 * Collects the tasks' results in the order of the tasks, so that the book does not depend on the
 * concurrency.
 */
class OpeningCollector {
  readonly openings = new Map<string, string>();
  private readonly early = new Map<number, readonly Candidate[]>();
  private nextTask = 0;
  private barrenTasks = 0;

  constructor(private readonly size: number) {}

  get complete(): boolean {
    return this.openings.size === this.size || this.barrenTasks === MAX_EMPTY_TASKS;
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

/** The book is smaller than requested if no more openings can be found. */
export async function generateBook(
  recipe: Recipe,
  judge: Judge,
  { size, onProgress }: { size: number; onProgress?: (found: number) => void },
): Promise<Book> {
  // The scout is the built-in engine that proposes openings, and the judge is the engine that
  // scores them. Engines have different score scales, so the scout filters openings by score only
  // if it is the same engine as the judge.
  const isJudge = isBuiltin(judge.engine.player.definition);
  const { player: scout, assets } = isJudge ? judge.engine : shippedEngine(DEFAULT_ENGINE);
  const nodes = Math.ceil((judge.limit.nodes ?? USUAL_NODES) / SCREENING_SHARE);
  const resources = await loadResources([scout], assets);
  const scouts = new Pool<ScoutSetup, Attempts, Candidate[]>(
    packageFile("dist/openings/candidate-worker.js"),
    judge.concurrency,
    { rules: rulesKernel(), resources, scout, recipe, screeningNodes: isJudge ? nodes : undefined },
  );
  const stop = (): void => scouts.stop();
  judge.signal?.addEventListener("abort", stop);
  const collector = new OpeningCollector(size);
  try {
    await searchEach(collector.tasks(), judge, async (task, search) => {
      const attempts = { first: task * ATTEMPTS_PER_TASK, count: ATTEMPTS_PER_TASK };
      const found: Candidate[] = [];
      for (const candidate of await scouts.run(attempts)) {
        if (collector.complete || found.length === size) break;
        if (collector.openings.has(candidate.key) || found.some(({ key }) => key === candidate.key))
          continue;
        const lead = await leadAfter(candidate.opening, judge, search);
        if (lead >= recipe.minScore && lead <= recipe.maxScore) found.push(candidate);
      }
      collector.add(task, found);
      onProgress?.(collector.openings.size);
    });
    return Book.of([...collector.openings.values()]);
  } finally {
    judge.signal?.removeEventListener("abort", stop);
    await scouts.close();
  }
}
