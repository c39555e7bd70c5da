// Code shared by the `tune` commands: their verification flags, warnings and output.

import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import { advice } from "../jobs/conclusion.js";
import type { SpsaSpec } from "../jobs/kinds/spsa.js";
import { TEXEL_SETTINGS, type TexelSpec } from "../jobs/kinds/texel.js";
import type { SpsaReport, TexelReport, Verification } from "../results/job-results.js";
import type { RunChoices } from "../run/run-options.js";
import { unusedChoices } from "../run/unused-choices.js";
import { SPRT_SETTINGS } from "../stats/sprt-settings.js";
import type { RunLocation } from "../system/hints.js";
import { NETWORK_DEFAULTS } from "../tuning/fit-network.js";
import { FIT_DEFAULTS } from "../tuning/fit.js";
import { FIT_SETTINGS } from "../tuning/texel.js";
import { VERIFY_BOUNDS } from "../tuning/verify.js";
import type { Answer, Call, Flags } from "./command.js";
import { readFlags, warnOfUnused } from "./flags.js";
import { closingAnswer, type JobAnswer } from "./playing/play.js";
import { VERDICT_FLAG } from "./playing/verdict-status.js";
import { warn } from "./status-area.js";
import { fitText } from "./text/fit.js";
import { paint } from "./text/line.js";

export const TEST_FLAGS: Flags = {
  ...SPRT_SETTINGS,
  sprt: {
    value: "ELO0,ELO1",
    about: `the bounds of the test; ${VERIFY_BOUNDS.elo0},${VERIFY_BOUNDS.elo1} by default`,
  },
};

export const VERIFY_FLAGS: Flags = {
  verify: TEXEL_SETTINGS.verify,
  ...TEST_FLAGS,
  ...VERDICT_FLAG,
};

/** Warns of flags that have no effect on fitting this engine, or on games with these `choices`. */
export function warnOfUnusedInFit(call: Call, engine: ResolvedEngine, choices?: RunChoices): void {
  const { name, definition } = engine.player;
  if (definition.options["evaluation"] !== "pattern")
    warnOfUnused(call, ["l2"], `on ${name}, which has no pattern weights`);
  const isNetwork = definition.options["evaluation"] === "neural";
  if (!isNetwork) warnOfUnused(call, ["grain"], `on ${name}, which has no network`);
  const defaults = isNetwork ? NETWORK_DEFAULTS : FIT_DEFAULTS;
  if ((readFlags(FIT_SETTINGS, call).scoreShare ?? defaults.scoreShare) === 0)
    warnOfUnused(call, ["lambda"], "with a --score-share of 0");
  warnOfUnusedInTest(engine, choices);
}

export function warnOfUnusedInTest(engine: ResolvedEngine, choices?: RunChoices): void {
  // Do not warn about `concurrency`: the fit uses it even when remote workers play the games.
  for (const warning of unusedChoices({ ...choices, concurrency: undefined }, [engine]))
    warn(warning);
}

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
