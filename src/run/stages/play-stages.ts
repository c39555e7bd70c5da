// Playing stages in turn, from wherever they stand.

import { Book } from "../../openings/book.js";
import type { FoundBook } from "../../openings/find-book.js";
import type { Report } from "../../results/report.js";
import type { PlannedStage, StagePlan } from "../../store/settings.js";
import { withStore } from "../../store/store.js";
import { storedAsset } from "../resume-run.js";
import { bookFor, type RunPlan } from "../start-run.js";
import { unusedChoices } from "../unused-choices.js";
import { entrantFor, uidOfStage } from "./entrants.js";
import { choicesOfStage } from "./stored-choices.js";
import { startOrResume, type Session } from "./start-or-resume.js";

/**
 * A stage without an SPRT passes by being played to its end. Engines that played identical moves may
 * still differ under the conditions of a later stage.
 */
export function allowsNextStage({ status, outcome }: Pick<Report, "status" | "outcome">): boolean {
  return (
    status === "finished" && (outcome === null || outcome === "passed" || outcome === "identical")
  );
}

/** A lab's test plays the book that it was submitted with, whatever has become of the file. */
export async function bookOfStage(
  db: string,
  { kind, bases }: StagePlan,
  stage: PlannedStage,
): Promise<FoundBook> {
  if (stage.book === undefined) return bookFor(kind, choicesOfStage(stage), bases?.book);
  const { hash, ...found } = stage.book;
  const bytes = await withStore(db, "read", (store) =>
    storedAsset(store, "the test", hash, "its book"),
  );
  return { ...found, book: new Book(bytes) };
}

/** Returns the reports of the stages that were reached. Those played before are not played again. */
export async function playStages(plan: StagePlan, session: Session): Promise<Report[]> {
  const { kind, name, stages } = plan;
  const { signal, onWarning } = session.hooks;
  const reports: Report[] = [];
  for (const [index, stage] of stages.entries()) {
    const number = index + 1;
    const planRun = async (): Promise<RunPlan> => {
      signal?.throwIfAborted();
      const choices = { ...choicesOfStage(stage), ...session.choices };
      const field: RunPlan["field"][number][] = [];
      await withStore(session.db, "read", async (store) => {
        for (const engine of stage.engines)
          field.push(await entrantFor(store, plan, engine, signal));
      });
      for (const warning of unusedChoices(choices, field)) onWarning?.(warning);
      return {
        kind,
        field,
        choices: { ...choices, name: name === null ? undefined : `${name}-stage${number}` },
        book: await bookOfStage(session.db, plan, stage),
        stage: stages.length > 1 ? { number, plan } : undefined,
      };
    };
    const report = await startOrResume(uidOfStage(plan, number), planRun, session);
    reports.push(report);
    if (!allowsNextStage(report)) break;
  }
  return reports;
}
