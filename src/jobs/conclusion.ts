// Describes a job's result in a sentence or two, for the terminal, the web page and the lab.

import { shortIdentity } from "../engines/player.js";
import { storedReport, type Report } from "../results/report.js";
import { trainingReport, type TrainingReport } from "../results/training-report.js";
import { IDENTICAL_ADVICE } from "../results/wording/contest.js";
import { eloText } from "../results/wording/figures.js";
import { ladderConclusion } from "../results/wording/ladder.js";
import { counted, percent } from "../results/wording/numbers.js";
import type { TonedText } from "../results/wording/tone.js";
import { OUTCOME_WORDS } from "../results/wording/verdict.js";
import { stepsOfJob, type Job } from "../store/jobs.js";
import { findRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import type { Commit } from "../system/git/history.js";

/** The stored result of a bisection. The fields are copied from `Bisection` and `BisectSpec`. */
export interface BisectFinding {
  readonly status: "found" | "no-loss" | "unsure" | "interrupted";
  readonly suspects: readonly Commit[];
  readonly chance: number;
  readonly commits: number;
  readonly loss: number;
  /** Whether every tested commit played the same moves as the good commit. */
  readonly identical: boolean;
}

export function commitText({ commit, subject }: Commit): string {
  return subject === "" ? shortIdentity(commit) : `${shortIdentity(commit)} (${subject})`;
}

export function bisectConclusion({
  status,
  suspects,
  chance,
  commits,
  loss,
  identical,
}: BisectFinding): TonedText {
  const sure = percent(Math.min(chance, 1 - Number.EPSILON), 1);
  const who = suspects.length === 1 ? "" : "one of these, which cannot all be tested: ";
  const culprit = `${who}${suspects.map(commitText).join(", ")}`;
  if (status === "interrupted")
    return {
      text: "Interrupted. The same command continues from here, and so does resume.",
      tone: "caution",
    };
  if (status === "no-loss" && identical)
    return {
      text: `The bad commit plays the same moves as the good one. ${IDENTICAL_ADVICE}`,
      tone: "plain",
    };
  if (status === "no-loss")
    return {
      text: `The bad commit has not lost ${loss} normalized Elo; that is ${sure} sure.`,
      tone: "plain",
    };
  if (status === "found") {
    return {
      text: `Among ${counted(commits, "commit")}, the strength was lost in ${culprit}. That is ${sure} sure, if a single commit lost ${loss} normalized Elo or more.`,
      tone: "good",
    };
  }
  return {
    text: `The tests do not agree, as when several commits each lose a little. The likeliest is ${culprit || "no loss"}, at ${sure}. Try a smaller --loss.`,
    tone: "caution",
  };
}

/** Whether to keep a tuned engine, given the report of its test. */
export function advice({ status, outcome }: Report): TonedText {
  if (status !== "finished") return { text: "The test is unfinished.", tone: "caution" };
  if (outcome === "passed") return { text: "Keep it: it has passed its test.", tone: "good" };
  const next = outcome === "failed" ? " A smaller gain would need narrower bounds to pass." : "";
  return { text: `Do not keep it: it has not shown itself stronger.${next}`, tone: "bad" };
}

function trainingConclusion({ name, rounds, status, engine }: TrainingReport): TonedText {
  const best = rounds.findLast(({ promoted }) => promoted);
  if (best === undefined) {
    const text = `No round ${status === "finished" ? "gave" : "has yet given"} a stronger engine.`;
    return { text, tone: "plain" };
  }
  const { round, againstFirst: match } = best;
  const measured = match !== null && match.reliable !== null;
  const elo = measured ? `: ${eloText(match)} Elo against ${engine}` : "";
  return { text: `The best engine is ${name}-${round}${elo}.`, tone: "good" };
}

/** By default a finished job's conclusion is the outcome of its last run. */
export function jobConclusion(store: Store, { id, kind, state }: Job): TonedText | null {
  if (kind === "rounds") return trainingConclusion(trainingReport(store, id));
  const steps = stepsOfJob(store, id);
  if (kind === "bisect") {
    const finding = steps.find(({ key }) => key === "finding")?.result;
    return state === "finished" && finding ? bisectConclusion(Object(finding)) : null;
  }
  if (kind === "rate") {
    const rating = steps.find(({ key }) => key === "rating")?.result;
    return state === "finished" && rating ? ladderConclusion(Object(rating)) : null;
  }
  const { key, run = null } = steps.findLast((step) => step.run !== null) ?? {};
  if (run === null) return null;
  const report = storedReport(store, findRun(store, run));
  if (key === "verification") {
    const { text, tone } = advice(report);
    return { text: `The tuned engine is tested in run ${run}. ${text}`, tone };
  }
  if (state !== "finished" || report.outcome === null) return null;
  const { text, tone } = OUTCOME_WORDS[report.outcome];
  return { text: `The verdict of its last run is: ${text}.`, tone };
}
