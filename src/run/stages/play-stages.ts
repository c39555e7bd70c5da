// Playing stages in turn, from wherever they stand.

import { rebuilt } from "../../engines/definitions/rebuild.js";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import type { Report } from "../../results/report.js";
import { seatsOf } from "../../store/players.js";
import { runWithUid, type Run } from "../../store/runs.js";
import type { PlannedEngine, StagePlan } from "../../store/settings.js";
import { withStore, type Store } from "../../store/store.js";
import { InputError, quoted } from "../../system/errors.js";
import { storedAssets } from "../resume-run.js";
import { bookFor, type RunPlan } from "../start-run.js";
import { unusedChoices } from "../unused-choices.js";
import { choicesOfStage } from "./stored-choices.js";
import { startOrResume, type Session } from "./start-or-resume.js";

type Entrant = RunPlan["field"][number];

/** `number` is from 1. */
export function uidOfStage({ uid }: Pick<StagePlan, "uid">, number: number): string {
  return `${uid}-${String(number).padStart(2, "0")}`;
}

/**
 * A stage without an SPRT passes by being played to its end. Engines that played identical moves may
 * still differ under the conditions of a later stage.
 */
export function allowsNextStage({ status, outcome }: Pick<Report, "status" | "outcome">): boolean {
  return (
    status === "finished" && (outcome === null || outcome === "passed" || outcome === "identical")
  );
}

export function runOfStage(store: Store, plan: StagePlan, number: number): Run | undefined {
  return runWithUid(store, uidOfStage(plan, number));
}

/** The engine as an earlier stage stored it, so that an edit meanwhile does not change what is tested. */
function asPlayedBefore(
  store: Store,
  plan: StagePlan,
  { spec }: PlannedEngine,
): Entrant | undefined {
  for (const [index, { engines }] of plan.stages.entries()) {
    const seat = engines.findIndex((engine) => engine.spec === spec);
    const run = seat < 0 ? undefined : runOfStage(store, plan, index + 1);
    const player = run && seatsOf(store, run.id)[seat];
    if (run !== undefined && player !== undefined)
      return { player: rebuilt(player), assets: storedAssets(store, run, [player]) };
  }
  return undefined;
}

function entrantFor(store: Store, plan: StagePlan, engine: PlannedEngine): Entrant {
  const { player, assets } =
    asPlayedBefore(store, plan, engine) ?? resolveEngine(engine.spec, plan.bases?.engines);
  const { name, identity = player.identity } = engine;
  if (identity !== player.identity) {
    throw new InputError(
      `the engine ${quoted(name)} has changed since the first stage; put it back, or start afresh`,
    );
  }
  return { player: { name, identity, definition: player.definition }, assets };
}

/** Returns the reports of the stages that were reached. Those played before are not played again. */
export async function playStages(plan: StagePlan, session: Session): Promise<Report[]> {
  const { kind, name, bases, stages } = plan;
  const { signal, onWarning } = session.hooks;
  const reports: Report[] = [];
  for (const [index, stage] of stages.entries()) {
    const number = index + 1;
    const planRun = async (): Promise<RunPlan> => {
      signal?.throwIfAborted();
      const choices = { ...choicesOfStage(stage), ...session.choices };
      const field = await withStore(session.db, "read", (store) =>
        stage.engines.map((engine) => entrantFor(store, plan, engine)),
      );
      for (const warning of unusedChoices(choices, field)) onWarning?.(warning);
      return {
        kind,
        field,
        choices: { ...choices, name: name === null ? undefined : `${name}-stage${number}` },
        book: await bookFor(kind, choices, bases?.book),
        stage: stages.length > 1 ? { number, plan } : undefined,
      };
    };
    const report = await startOrResume(uidOfStage(plan, number), planRun, session);
    reports.push(report);
    if (!allowsNextStage(report)) break;
  }
  return reports;
}
