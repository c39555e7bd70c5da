// Explains a result in a sentence, which claims no more than the statistics support.

import { trustedInterval } from "../../stats/elo.js";
import { isUnfair, pairingOutcome, type Outcome } from "../outcome.js";
import type { PairingReport, Report, SprtReport } from "../report.js";
import type { ScreenReport } from "../screen/report.js";
import { commitsText } from "./contest.js";
import { counted, whole } from "./numbers.js";
import { leadText } from "./rounds.js";
import { isOnlyScreened, quickGamesText } from "./screen.js";
import { spsaConclusion } from "./spsa.js";
import type { Tone, TonedText } from "./tone.js";
import { capitalised, OUTCOME_WORDS } from "./verdict.js";

const NO_PAIRS = "No pair of games is complete, so there is nothing to judge.";

/** A sentence such as "Passed: A is stronger". `label` and `reason` are its two parts. */
interface Meaning {
  readonly text: string;
  readonly label: string;
  readonly reason: string;
}

/** The label is the name of the outcome, and is empty if there is no outcome. */
function labelled(outcome: Outcome | null, reason: string): Meaning {
  const label = outcome === null ? "" : capitalised(OUTCOME_WORDS[outcome].text);
  return { label, reason, text: label === "" ? reason : `${label}: ${reason}` };
}

/** Whether the result is good or bad for the first engine. A result decided by forfeits is neither. */
export function resultTone(pairing: PairingReport): Tone {
  const outcome = pairingOutcome(pairing);
  if (outcome !== null) return OUTCOME_WORDS[outcome].tone;
  const interval = trustedInterval(pairing);
  if (interval === undefined) return "caution";
  if (interval.low > 0) return "good";
  return interval.high < 0 ? "bad" : "caution";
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

function meaningOfTest(pairing: PairingReport, test: SprtReport): string {
  const risk = (error: string, chance: number): string =>
    `The test gives a false ${error} at most ${Number((100 * chance).toPrecision(3))}% of the time.`;
  if (test.verdict === "H1") return `${passed(pairing, test)}. ${risk("pass", test.alpha)}`;
  if (test.verdict === "H0") return `${failed(pairing, test)}. ${risk("failure", test.beta)}`;
  return `after ${counted(test.pairs, "pair")} the test has reached neither bound.`;
}

/** Explains a pairing that has no full-limit games, because its screen is open or has dropped it. */
function meaningOfScreen({ first, second }: PairingReport, screen: ScreenReport): string {
  const games = quickGamesText(screen.games);
  if (screen.verdict === null) return `after ${games} the screen has not decided.`;
  return `after ${games}, ${first} seems unlikely to pass this test against ${second}, so no full-limit games were played. A screen can miss a gain, above all one that needs a long search.`;
}

/** Explains the result of a pairing that has at least one complete pair. */
function meaningOf(pairing: PairingReport): string {
  const { first, second, sprt, commitsApart } = pairing;
  if (isUnfair(pairingOutcome(pairing)))
    return `these games do not show how strong ${first} is against ${second}.`;
  if (pairing.identical) return `this test found no difference between ${first} and ${second}.`;
  const commits = commitsApart === null ? "" : ` In git, ${commitsText(pairing, commitsApart)}.`;
  if (sprt !== null) return meaningOfTest(pairing, sprt) + commits;
  const tone = resultTone(pairing);
  return tone === "caution"
    ? `These games do not show which of ${first} and ${second} is stronger.${commits}`
    : `${first} is ${tone === "good" ? "stronger" : "weaker"} than ${second}, with 95% confidence.${commits}`;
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
    return { ...labelled("inconclusive", "an error stopped the run."), tone: "caution" };
  if (only !== undefined && isOnlyScreened(only))
    return { ...labelled(outcome, meaningOfScreen(only, only.screen)), tone: resultTone(only) };
  if (only?.reliable === null) return { ...labelled(null, NO_PAIRS), tone: resultTone(only) };
  if (only !== undefined)
    return { ...labelled(pairingOutcome(only), meaningOf(only)), tone: resultTone(only) };

  const champion =
    winner === null
      ? ""
      : `${winner} wins the ${report.rounds === null ? settings.kind : "tournament"}.`;
  if (outcome === null) return { text: champion, tone: "good" };
  const { text, tone } = OUTCOME_WORDS[outcome];
  const verdict = `${capitalised(text)} in ${whole(alike)} of ${counted(pairings.length, "pairing")}.`;
  return { text: `${verdict} ${champion}`.trim(), tone };
}
