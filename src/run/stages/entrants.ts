// The engines of a stage, as they were when its plan was made.

import { findEngineFile, readEngineFile } from "../../engines/definitions/engine-file.js";
import { loadEngine, parseEngineSpec } from "../../engines/definitions/resolve.js";
import { identityOf } from "../../engines/identity.js";
import { asPeriods } from "../../engines/limit.js";
import type { Definition } from "../../engines/player.js";
import { seatsOf } from "../../store/players.js";
import { runWithUid, type Run } from "../../store/runs.js";
import type { PlannedEngine, StagePlan } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { InputError, quoted } from "../../system/errors.js";
import { storedAssets } from "../resume-run.js";
import type { RunPlan } from "../start-run.js";

type Entrant = RunPlan["field"][number];

/** `number` is from 1. */
export function uidOfStage({ uid }: Pick<StagePlan, "uid">, number: number): string {
  return `${uid}-${String(number).padStart(2, "0")}`;
}

export function runOfStage(store: Store, plan: StagePlan, number: number): Run | undefined {
  return runWithUid(store, uidOfStage(plan, number));
}

/** The engine as an earlier stage or the plan stored it, so that an edit meanwhile does not change what is tested. */
function storedDefinition(store: Store, plan: StagePlan, spec: string): Definition | undefined {
  for (const [index, { engines }] of plan.stages.entries()) {
    const seat = engines.findIndex((engine) => engine.spec === spec);
    const run = seat < 0 ? undefined : runOfStage(store, plan, index + 1);
    if (run !== undefined) return seatsOf(store, run.id)[seat]?.definition;
  }
  const fixed = plan.fixed?.[spec];
  return fixed !== undefined && "definition" in fixed ? fixed.definition : undefined;
}

export async function entrantFor(
  store: Store,
  plan: StagePlan,
  { name, spec, identity, edits }: PlannedEngine,
  signal?: AbortSignal,
): Promise<Entrant> {
  const definition = storedDefinition(store, plan, spec);
  if (definition !== undefined) {
    const player = { name, identity: identityOf(definition), definition };
    return { player, assets: storedAssets(store, "the test", [player]) };
  }
  const { engine, changes } = parseEngineSpec(spec);
  const fixed = plan.fixed?.[spec];
  const file =
    fixed !== undefined && "file" in fixed
      ? fixed.file
      : readEngineFile(findEngineFile(engine, plan.bases?.engines));
  const stored = changes.replace(/(?<=(?:^|,)tc=)[^,]+/, asPeriods);
  const { player, assets } = await loadEngine(file, stored, { edits, signal });
  if (identity !== undefined && identity !== player.identity) {
    throw new InputError(
      `the engine ${quoted(name)} has changed since the first stage; put it back, or start afresh`,
    );
  }
  return { player: { ...player, name }, assets };
}
