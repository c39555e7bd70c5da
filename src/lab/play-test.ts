// Playing one test from wherever it stands: building its commits, and then its stages or its tuning.

import { resolve } from "node:path";
import { declaredOptions } from "../engines/declared.js";
import { buildSource } from "../engines/builds/build-source.js";
import { parseEngineSpec } from "../engines/definitions/resolve.js";
import { placeFor, tunedName } from "../engines/definitions/save.js";
import { isBuiltin, shortIdentity } from "../engines/player.js";
import type { Report } from "../results/report.js";
import { settingsFrom } from "../run/run-options.js";
import { entrantFor, uidOfStage } from "../run/stages/entrants.js";
import { bookOfStage, playStages } from "../run/stages/play-stages.js";
import { startOrResume, type Session } from "../run/stages/start-or-resume.js";
import { choicesOfStage } from "../run/stages/stored-choices.js";
import type { RunPlan } from "../run/start-run.js";
import type { Test, TestPlan } from "../store/lab/tests.js";
import { withStore } from "../store/store.js";
import { atAsync, InputError, quoted } from "../system/errors.js";
import { parametersFrom } from "../tuning/spsa-file.js";
import { finishSpsa, planSpsa, spsaChoices } from "../tuning/spsa.js";
import { labEngine } from "./catalogue.js";

async function planTuning(
  { id, plan }: Test,
  { params, stepPairs, verify: verifies }: NonNullable<TestPlan["spsa"]>,
  { db, hooks }: Session,
): Promise<RunPlan> {
  const { stages, name } = plan;
  const [stage, planned] = [stages[0], stages[0]?.engines[0]];
  if (stage === undefined || planned === undefined) throw new TypeError("a tuning has no engine");
  const { choices, verify } = spsaChoices(choicesOfStage(stage), verifies);
  const engine = await withStore(db, "read", (store) =>
    entrantFor(store, plan, planned, hooks.signal),
  );
  const { variant, startupMs } = settingsFrom("spsa", choices);
  const declared = await declaredOptions(engine, { variant, startupMs, signal: hooks.signal });
  const out = resolve(placeFor(tunedName(parseEngineSpec(planned.spec).engine, `-${id}`)));
  const spsa = {
    parameters: parametersFrom(params, declared, choices.pairs),
    stepPairs,
    out,
    verify,
  };
  const book = await bookOfStage(db, plan, stage);
  return planSpsa(engine, spsa, { ...choices, name: `${name}-stage1` }, hooks, book);
}

/** The tuned engine becomes one of the lab's own. Its test, if it has one, is the second stage. */
async function playTuning(
  test: Test,
  spsa: NonNullable<TestPlan["spsa"]>,
  session: Session,
): Promise<Report> {
  const { plan } = test;
  const tuning = await startOrResume(
    uidOfStage(plan, 1),
    () => planTuning(test, spsa, session),
    session,
  );
  if (tuning.status !== "finished") return tuning;
  const due = await withStore(session.db, "read", (store) =>
    finishSpsa(store, tuning, {}, session.hooks.signal),
  );
  if (!spsa.verify) return tuning;
  const planVerification = async (): Promise<RunPlan> => {
    if (due === undefined) throw new InputError("the tuned engine has been tested outside the lab");
    return { ...due, choices: { ...due.choices, name: `${plan.name}-stage2` } };
  };
  return startOrResume(uidOfStage(plan, 2), planVerification, session);
}

/**
 * Builds each commit of a test, and calls `onCommit` before. A build that has failed since `askedMs`
 * is not tried again.
 */
export async function buildTest(
  { plan }: Test,
  options: { readonly signal: AbortSignal; readonly askedMs: number },
  onCommit: (commit: string) => void,
): Promise<void> {
  for (const { engine, commit } of plan.commits) {
    const fixed = Object.entries(plan.fixed ?? {}).find(
      ([spec]) => parseEngineSpec(spec).engine === engine,
    )?.[1];
    const file = fixed !== undefined && "file" in fixed ? fixed.file : labEngine(engine);
    if (isBuiltin(file)) continue;
    onCommit(commit);
    await atAsync(`engine ${quoted(engine)} at ${shortIdentity(commit)}`, () =>
      buildSource(file, commit, options),
    );
  }
}

/** Returns the report of the last run that was reached. */
export async function playTest(stored: Test, session: Session): Promise<Report | undefined> {
  const test = { ...stored, plan: { ...stored.plan, name: `${stored.name}-${stored.id}` } };
  const { plan } = test;
  if (plan.spsa !== undefined) return playTuning(test, plan.spsa, session);
  return (await playStages(plan, session)).at(-1);
}
