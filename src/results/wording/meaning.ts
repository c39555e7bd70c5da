// What a result means, claiming no more than the statistics allow.

import { trustedInterval } from "../../stats/elo.js";
import { pairingOutcome } from "../outcome.js";
import type { PairingReport, Report, SprtReport } from "../report.js";
import { commitsText } from "./contest.js";
import { counted, whole } from "./numbers.js";
import { resultTone } from "./result-tone.js";
import { leadText } from "./rounds.js";
import { spsaConclusion } from "./spsa.js";
import type { TonedText } from "./tone.js";
import { capitalised, OUTCOME_WORDS } from "./verdict.js";

/** A sentence such as "Passed: A is stronger". `label` and `reason` are its two parts. */
interface Meaning {
  readonly text: string;
  readonly label: string;
  readonly reason: string;
}

function labelled(label: string, reason: string): Meaning {
  return { label, reason, text: label === "" ? reason : `${label}: ${reason}` };
}

function unitOf({ model }: SprtReport): string {
  return model === "normalized" ? "normalized Elo" : "Elo";
}

function passed({ first, second }: PairingReport, test: SprtReport): string {
  const margin = `${Math.abs(test.elo0)} ${unitOf(test)}`;
  if (test.elo0 < 0) return `${first} is not weaker than ${second} by ${margin} or more`;
  return `${first} is stronger than ${second}${test.elo0 > 0 ? ` by more than ${margin}` : ""}`;
}

function failed({ first, second }: PairingReport, test: SprtReport): string {
  const margin = `${Math.abs(test.elo1)} ${unitOf(test)}`;
  if (test.elo1 > 0) return `${first} is not stronger than ${second} by ${margin} or more`;
  return `${first} is weaker than ${second}${test.elo1 < 0 ? ` by more than ${margin}` : ""}`;
}

function meaningOfTest(pairing: PairingReport, test: SprtReport, commits: string): Meaning {
  const risk = (chance: number): string =>
    `If that were false, at most ${Number((100 * chance).toPrecision(3))}% of tests would say it.`;
  if (test.verdict === "H1")
    return labelled("Passed", `${passed(pairing, test)}${commits}. ${risk(test.alpha)}`);
  if (test.verdict === "H0")
    return labelled("Failed", `${failed(pairing, test)}${commits}. ${risk(test.beta)}`);
  return labelled(
    "Inconclusive",
    `after ${counted(test.pairs, "pair")} the test has reached neither bound${commits}.`,
  );
}

function meaningOf(pairing: PairingReport): Meaning {
  const { first, second, sprt } = pairing;
  const interval = trustedInterval(pairing);
  if (interval === undefined)
    return labelled("", "No pair of games is complete, so there is nothing to judge.");
  if (pairing.dependsOnForfeits)
    return labelled(
      "Decided by forfeits",
      `these games do not show how strong ${first} is against ${second}.`,
    );
  if (pairing.unequalLimits !== null)
    return labelled(
      "Unequal limits",
      `these games do not show how strong ${first} is against ${second}.`,
    );
  if (pairing.identical)
    return labelled("Identical", `this test found no difference between ${first} and ${second}.`);
  const commits =
    pairing.commitsApart === null ? "" : `; ${commitsText(pairing, pairing.commitsApart)}`;
  if (sprt !== null) return meaningOfTest(pairing, sprt, commits);
  if (interval.low > 0)
    return labelled("", `${first} is stronger than ${second}, with 95% confidence${commits}.`);
  if (interval.high < 0)
    return labelled("", `${first} is weaker than ${second}, with 95% confidence${commits}.`);
  return labelled(
    "",
    `These games do not show which of ${first} and ${second} is stronger${commits}.`,
  );
}

/** Returns a run's conclusion, which may be empty. `only` is the run's pairing if it has just one. */
export function conclusionOf(
  report: Report,
  only: PairingReport | undefined,
): TonedText & Partial<Meaning> {
  const { outcome, pairings, winner, parameters, status, settings } = report;
  if (parameters !== null) return spsaConclusion(parameters, status === "finished");
  if (report.rounds !== null && outcome === null)
    return { text: leadText(report), tone: winner === null ? "plain" : "good" };
  const alike = pairings.filter((pairing) => pairingOutcome(pairing) === outcome).length;
  if (outcome !== null && alike === 0)
    return { ...labelled("Inconclusive", "an error stopped the run."), tone: "caution" };
  if (only !== undefined) return { ...meaningOf(only), tone: resultTone(only) };

  const champion =
    winner === null
      ? ""
      : `${winner} wins the ${report.rounds === null ? settings.kind : "tournament"}.`;
  if (outcome === null) return { text: champion, tone: "good" };
  const { text, tone } = OUTCOME_WORDS[outcome];
  const verdict = `${capitalised(text)} in ${whole(alike)} of ${counted(pairings.length, "pairing")}.`;
  return { text: `${verdict} ${champion}`.trim(), tone };
}
