import { basename } from "node:path";
import { advice } from "../jobs/conclusion.js";
import { storedReport, type Report } from "../results/report.js";
import { fixed, whole } from "../results/wording/numbers.js";
import { matchRows } from "../results/wording/tables.js";
import type { TonedText } from "../results/wording/tone.js";
import { stepsOfJob, type Job } from "../store/jobs.js";
import { findRun } from "../store/runs.js";
import { stepsOf, type Step } from "../store/steps.js";
import type { Store } from "../store/store.js";

const MAX_PLOTTED_STEPS = 300;

/** Returns the curves to plot. For SPSA, the starting values are added, because only later steps are stored. */
export function tuningCurves(store: Store, { run, parameters }: Report): Step[] {
  const steps = stepsOf(store, run, MAX_PLOTTED_STEPS);
  if (parameters === null) return steps;
  const figures = Object.fromEntries(parameters.map(({ name, start }) => [name, start]));
  return [{ step: 0, figures }, ...steps];
}

/** A fit keeps the weights of its best epoch, which need not be its last. */
function lossRows(store: Store, { run, status }: Report): string[][] {
  const [best] = stepsOf(store, run, Number.MAX_SAFE_INTEGER)
    .flatMap(({ step, figures: { validation } }) =>
      validation === undefined ? [] : { step, validation },
    )
    .toSorted((a, b) => a.validation - b.validation);
  if (best === undefined) return [];
  const loss = `${fixed(best.validation, 6)} on the validation games, at epoch ${whole(best.step)}`;
  return [[status === "finished" ? "Final loss" : "Least loss", loss]];
}

/** Returns extra rows for the run's figures: the output file, and the loss of a fit. */
export function tuningFigures(store: Store, report: Report): string[][] {
  const { settings, status } = report;
  const finished = status === "finished";
  if (settings.kind === "texel")
    return [...lossRows(store, report), ...(finished ? [["Written to", settings.out]] : [])];
  const out = settings.kind === "import" ? undefined : settings.spsa?.out;
  if (out === undefined) return [];
  const where = finished ? `in ${out}` : `to be written to ${out}`;
  return [["Tuned engine", `${basename(out, ".toml")}, ${where}`]];
}

/** Links an SPSA run or a fit with the match that tests its result against the original engine. */
export interface VerificationLinks {
  /** For the tuning, that match. */
  readonly verification: {
    readonly run: number;
    readonly advice: TonedText;
    readonly figures: readonly string[][];
  } | null;
  /** For that match, the tuning's run. */
  readonly verifies: number | null;
}

export function verificationOf(store: Store, job: Job | undefined, run: number): VerificationLinks {
  const steps = job === undefined ? [] : stepsOfJob(store, job.id);
  const match = steps.find(({ key }) => key === "verification")?.run ?? null;
  if (match === null) return { verification: null, verifies: null };
  if (match === run) {
    const tuning = steps.find((step) => step.run !== null && step.run !== match);
    return { verification: null, verifies: tuning?.run ?? null };
  }
  const report = storedReport(store, findRun(store, match));
  const figures = report.pairings.flatMap(matchRows);
  return { verification: { run: match, advice: advice(report), figures }, verifies: null };
}
