// Code shared by the `tune` commands: their verification flags and output.

import { advice } from "../jobs/conclusion.js";
import type { SpsaSpec } from "../jobs/kinds/spsa.js";
import { TEXEL_SETTINGS, type TexelSpec } from "../jobs/kinds/texel.js";
import type { SpsaReport, TexelReport, Verification } from "../results/job-results.js";
import { SPRT_SETTINGS } from "../stats/sprt-settings.js";
import type { RunLocation } from "../system/hints.js";
import { VERIFY_BOUNDS } from "../tuning/verify.js";
import type { Answer, Flags } from "./command.js";
import { closingAnswer, type JobAnswer } from "./playing/play.js";
import { VERDICT_FLAG } from "./playing/verdict-status.js";
import { fitText } from "./text/fit.js";
import { paint } from "./text/line.js";

export const TEST_FLAGS: Flags = {
  ...SPRT_SETTINGS,
  sprt: {
    value: "ELO0,ELO1",
    about: `the Elo bounds of the SPRT; ${VERIFY_BOUNDS.elo0},${VERIFY_BOUNDS.elo1} by default`,
  },
};

export const VERIFY_FLAGS: Flags = {
  verify: TEXEL_SETTINGS.verify,
  ...TEST_FLAGS,
  ...VERDICT_FLAG,
};

/** Adds the report of the verification match, and advice based on it, to a tuning's output. */
function withVerification(
  data: { readonly verification?: Verification | null },
  summary: string,
  location: RunLocation,
): Answer {
  if (!data.verification) return { data, text: summary };
  const answer = closingAnswer(data.verification.match, location);
  const { text, tone } = advice(data.verification.match);
  return { ...answer, data, text: `${summary}\n${answer.text}\n\n${paint(text, tone)}` };
}

export const SPSA_ANSWER: JobAnswer<SpsaSpec, SpsaReport> = {
  hasTest: ({ verify }) => verify,
  answer(report, location) {
    const answer = closingAnswer(report, location);
    if (report.status !== "finished") return answer;
    const summary = `${answer.text}\n\nThe tuned engine is ${report.file}.`;
    return withVerification(report, summary, location);
  },
};

export const TEXEL_ANSWER: JobAnswer<TexelSpec, TexelReport> = {
  hasTest: ({ verify }) => verify,
  answer(report, location) {
    const reader = report.engine ? `\nThe engine that reads it is ${report.engine}.` : "";
    return withVerification(report, `${fitText(report)}${reader}`, location);
  },
};
