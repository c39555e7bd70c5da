// What a result means, claiming no more than the statistics allow.

import type { PairingReport, SprtReport } from "../report.js";
import { trustedInterval } from "../../stats/elo.js";
import { counted } from "./numbers.js";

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
  const risk = (chance: number): string =>
    `If that were false, at most ${Number((100 * chance).toPrecision(3))}% of tests would say it.`;
  if (test.verdict === "H1") return `Passed: ${passed(pairing, test)}. ${risk(test.alpha)}`;
  if (test.verdict === "H0") return `Failed: ${failed(pairing, test)}. ${risk(test.beta)}`;
  return `Inconclusive: after ${counted(test.pairs, "pair")} the test has reached neither bound.`;
}

export function meaningOf(pairing: PairingReport): string {
  const { first, second, sprt } = pairing;
  const interval = trustedInterval(pairing);
  if (interval === undefined) return "No pair of games is complete, so there is nothing to judge.";
  if (sprt !== null) return meaningOfTest(pairing, sprt);
  if (interval.low > 0) return `${first} is stronger than ${second}, with 95% confidence.`;
  if (interval.high < 0) return `${first} is weaker than ${second}, with 95% confidence.`;
  return `These games do not show which of ${first} and ${second} is stronger.`;
}
