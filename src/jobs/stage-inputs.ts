// Loads the engines and the book of a stage, as they were when the job was planned.

import { findEngineFile, readEngineFile } from "../engines/definitions/engine-file.js";
import { loadEngine, parseEngineSpec } from "../engines/definitions/resolve.js";
import { withTrainedWeights } from "../engines/definitions/trained-weights.js";
import { identityOf } from "../engines/identity.js";
import { asPeriods } from "../engines/limit.js";
import { isBuiltin, type Definition } from "../engines/player.js";
import { Book } from "../openings/book.js";
import type { FoundBook } from "../openings/find-book.js";
import { storedAsset, storedAssets, uploadedFile } from "../run/resume-run.js";
import { settingsOfStage } from "../run/stages/written-settings.js";
import type { RunPlan } from "../run/start-run.js";
import { seatsOf } from "../store/players.js";
import type { FixedBook, PlannedEngine, PlannedStage, StagePlan } from "../store/settings.js";
import { InputError, quoted } from "../system/errors.js";
import type { JobContext } from "./job.js";

export type Stages = Omit<StagePlan, "uid">;

/** Returns the step key for a stage. `index` starts at 0. */
export function stageKey(index: number): string {
  return `stage${index + 1}`;
}

/**
 * Returns the engine's definition as the plan or an earlier stage stored it. So editing the
 * engine's file during the job does not change what is tested.
 */
function storedDefinition(
  job: JobContext,
  plan: Stages,
  { spec, weights }: PlannedEngine,
): Definition | undefined {
  for (const [index, { engines }] of plan.stages.entries()) {
    const seat = engines.findIndex(
      (engine) => engine.spec === spec && engine.weights?.hash === weights?.hash,
    );
    const run = seat < 0 ? undefined : job.runOf(stageKey(index));
    if (run !== undefined) return seatsOf(job.store(), run)[seat]?.definition;
  }
  const fixed = plan.fixed?.[spec];
  return fixed !== undefined && "definition" in fixed ? fixed.definition : undefined;
}

async function plannedEngine(
  job: JobContext,
  plan: Stages,
  planned: PlannedEngine,
): Promise<RunPlan["field"][number]> {
  const { name, spec, identity, edits } = planned;
  const definition = storedDefinition(job, plan, planned);
  if (definition !== undefined) {
    const player = { name, identity: identityOf(definition), definition };
    return { player, assets: storedAssets(job.store(), "the test", [player]) };
  }
  const { engine, changes } = parseEngineSpec(spec);
  const fixed = plan.fixed?.[spec];
  const file =
    fixed !== undefined && "file" in fixed
      ? fixed.file
      : readEngineFile(findEngineFile(engine, plan.bases?.engines));
  const stored = changes.replace(/(?<=(?:^|,)tc=)[^,]+/, asPeriods);
  const options = { edits, base: plan.bases?.engines, signal: job.signal };
  const { player, assets } = await loadEngine(file, stored, options);
  const book = player.definition.ownBook?.hash;
  if (fixed !== undefined && "file" in fixed && book !== undefined && book !== fixed.ownBook)
    throw new InputError(`the book of ${quoted(name)} has changed since the test was submitted`);
  if (identity !== undefined && identity !== player.identity) {
    throw new InputError(
      `the engine ${quoted(name)} has changed since the first stage; put it back, or start afresh`,
    );
  }
  return { player: { ...player, name }, assets };
}

export async function stageEngine(
  job: JobContext,
  plan: Stages,
  planned: PlannedEngine,
): Promise<RunPlan["field"][number]> {
  const engine = await plannedEngine(job, plan, planned);
  const [{ name, weights }, usual] = [planned, engine.player.definition];
  if (weights === undefined || isBuiltin(usual)) return engine;
  const file = await uploadedFile(job.store(), "the test", weights);
  const definition = withTrainedWeights(usual, weights.option, file);
  return { ...engine, player: { name, identity: identityOf(definition), definition } };
}

/** Returns the stage's book. A lab's test uses the copy that was stored at submission. */
export async function stageBook(
  job: JobContext,
  { kind, bases }: Stages,
  stage: PlannedStage,
): Promise<FoundBook> {
  if (stage.book === undefined) return job.book(kind, settingsOfStage(stage), bases?.book);
  return fixedBook(job, stage.book);
}

export function fixedBook(job: JobContext, { hash, ...found }: FixedBook): FoundBook {
  return { ...found, book: new Book(storedAsset(job.store(), "the test", hash, "its book")) };
}
