// Describes the screen of a pairing, for the terminal and the web alike.

import { PHASES } from "../../game/phase.js";
import { listed } from "../../input/phrases.js";
import { isPlayed } from "../../store/settings.js";
import type { ScreenVerdict, WhyUndecided } from "../../store/tallies.js";
import type { PairingReport, Report } from "../report.js";
import type { ScreenReport } from "../screen/report.js";
import { llrText } from "./figures.js";
import { counted, duration, fixed, signed } from "./numbers.js";
import { firstRemarks, type TonedText } from "./tone.js";

const VERDICT_WORDS: Readonly<Record<ScreenVerdict, string>> = {
  promising: "promising",
  "screened-out": "screened out",
  undecided: "undecided",
};

const WHY_UNDECIDED: Readonly<Record<WhyUndecided, string>> = {
  "same-moves": "the engines mostly played the same moves in its quick games",
  forfeits: "several of its quick games were forfeited",
  "unequal-limits": "the second engine overran its limit in the quick games",
  length: "it had used half of the book, or as many pairs as the test may play",
};

/** Whether the pairing has only quick games to show, because its screen is open or has dropped it. */
export function isOnlyScreened(
  pairing: PairingReport,
): pairing is PairingReport & { readonly screen: ScreenReport } {
  const { screen } = pairing;
  return screen !== null && (screen.verdict === null || screen.verdict === "screened-out");
}

export function quickGamesText(games: number): string {
  return counted(games, "quick game");
}

export function screenText({ games, test, verdict }: ScreenReport): string {
  const ending = verdict === null ? "" : `: ${VERDICT_WORDS[verdict]}`;
  return `${quickGamesText(games)}, LLR ${llrText(test)}${ending}`;
}

export function screenRows({ screen }: PairingReport): string[][] {
  if (screen === null) return [];
  const { limits, seconds, gains } = screen;
  const phaseRows = gains && [
    "Phases",
    PHASES.map((phase) => {
      const { gain, margin } = gains[phase];
      return `${phase} ${signed(gain)}% ± ${fixed(margin, 1)}`;
    }).join(", "),
  ];
  return [
    ["Screen", screenText(screen)],
    ["", `${listed([...new Set(limits)])}, in ${duration(seconds)}`],
    ...(phaseRows === null ? [] : [phaseRows]),
  ];
}

function sentencesOn(screen: ScreenReport, first: string, book: string | undefined): string[] {
  const { whyUndecided, start, gains, phase } = screen;
  if (whyUndecided !== null)
    return [`The screen did not decide, because ${WHY_UNDECIDED[whyUndecided]}.`];
  const sentences = [];
  if (gains !== null && phase !== null) {
    const effect = gains[phase].gain > 0 ? "gained" : "lost";
    sentences.push(
      `In the screen, the change mattered most in the ${phase}, where ${first} ${effect}.`,
    );
  } else if (gains !== null)
    sentences.push("The screen does not show in which phase the change mattered.");
  if (start !== "opening" && start !== book)
    sentences.push(
      `The engines mostly play alike before the ${start}, so the screen started its later games there.`,
    );
  return sentences;
}

/** Says in which phase each change mattered, or why its screen did not decide. */
export function screenRemarks({ pairings, settings }: Report): TonedText[] {
  const book = isPlayed(settings) ? settings.book.name : undefined;
  const texts = pairings.flatMap(({ first, second, screen }) => {
    const sentences =
      screen === null || screen.verdict === null ? [] : sentencesOn(screen, first, book);
    const subject = pairings.length > 1 ? `${first} vs ${second}: ` : "";
    return sentences.length === 0 ? [] : subject + sentences.join(" ");
  });
  return firstRemarks("plain", texts);
}
