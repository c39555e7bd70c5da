// The data for the top of a run's page: the verdict, and the main figures of a pairing.

import { decidedByBook, levelPairs, type LevelPairs } from "../results/level-pairs.js";
import type { PairingReport, Report } from "../results/report.js";
import { sameMovesText } from "../results/wording/contest.js";
import { onlyPairing } from "../results/wording/description.js";
import { eloNotes, eloParts, scorePercent } from "../results/wording/figures.js";
import { conclusionOf } from "../results/wording/meaning.js";
import { percent } from "../results/wording/numbers.js";
import { allPlayAll } from "../results/wording/tables.js";
import type { Tone, TonedText } from "../results/wording/tone.js";
import { capitalised, OUTCOME_WORDS } from "../results/wording/verdict.js";
import { trustedInterval } from "../stats/elo.js";

export interface Verdict extends TonedText {
  /** The verdict in a word or two, which `text` explains. Either may be empty. */
  readonly headline: string;
}

const UNTESTED: Readonly<Record<Tone, string>> = {
  good: "stronger",
  bad: "weaker",
  caution: "undecided",
  plain: "undecided",
};

/** Names the leader only if all engines play each other, because otherwise their scores are not comparable. */
function leaderOf(report: Report): Verdict {
  const [first, second] = allPlayAll(report) ? (report.standings ?? []) : [];
  if (first === undefined || second === undefined || scorePercent(first) === scorePercent(second))
    return { headline: "", text: "", tone: "plain" };
  return {
    headline: `${first.name} ${report.status === "finished" ? "wins" : "leads"}`,
    text: `with ${scorePercent(first)}, ahead of ${second.name} with ${scorePercent(second)}.`,
    tone: "plain",
  };
}

export function verdictOf(report: Report): Verdict {
  const { outcome, status } = report;
  const only = onlyPairing(report);
  const { text, tone, label, reason = text } = conclusionOf(report, only);
  if (only === undefined)
    return text === "" ? leaderOf(report) : { headline: text, text: "", tone };

  const word = capitalised(outcome === null ? UNTESTED[tone] : OUTCOME_WORDS[outcome].text);
  const open = status !== "finished" && (outcome === null || outcome === "inconclusive");
  const sentence = label === word ? reason : text;
  return {
    headline: open ? `${word} so far` : word,
    // Do not capitalise an engine's name.
    text: sentence.startsWith(only.first) ? sentence : capitalised(sentence),
    tone: status === "running" && open ? "plain" : tone,
  };
}

/** A stored error was worded for the terminal. A page has no flags. */
export function withoutFlags(error: string): string {
  return error.replace("that --max-fault-rate allows", "that is allowed");
}

export interface PairingOverview extends LevelPairs {
  /** The Elo estimate or bound as text. The next two fields have its interval and any notes. */
  readonly elo: string;
  readonly intervalText: string;
  readonly eloNotes: string;
  readonly interval: { readonly low: number; readonly high: number } | null;
  /** A warning, if the openings, and not the engines' strength, decide who wins the games. */
  readonly book: TonedText | null;
}

function bookRemark(pairing: PairingReport): TonedText | null {
  const { wins, draws, losses } = pairing;
  const decided = decidedByBook(pairing);
  // Do not blame the book if the engines play the same moves: then every book gives tied pairs.
  if (decided === undefined || sameMovesText(pairing) !== undefined) return null;
  const games = 2 * levelPairs(pairing).winEach;
  if (decided === "wins")
    return {
      tone: "plain",
      text: `The book decides most of the wins: ${percent(games, wins + losses)} of them are in pairs that the same colour won twice. Such pairs are level, and favour neither engine.`,
    };
  return {
    tone: "caution",
    text: `The book is deciding the games: the same colour won twice in ${percent(games, wins + draws + losses)} of the pairs. The result is fair, but a more balanced book would reach it in fewer games.`,
  };
}

export function overviewOf(pairing: PairingReport): PairingOverview {
  return {
    ...levelPairs(pairing),
    ...eloParts(pairing),
    eloNotes: eloNotes(pairing).join("; "),
    interval: trustedInterval(pairing) ?? null,
    book: bookRemark(pairing),
  };
}
