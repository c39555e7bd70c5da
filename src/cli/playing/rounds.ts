// Formats the result of a training job: a few lines for each round, and the best engine.

import { advice } from "../../jobs/conclusion.js";
import type { RoundsSpec } from "../../jobs/kinds/rounds.js";
import type { TrainingReport, TrainingRoundReport } from "../../results/training-report.js";
import { eloText } from "../../results/wording/figures.js";
import type { TonedText } from "../../results/wording/tone.js";
import { EXIT } from "../command.js";
import { interruption } from "../interrupt.js";
import { paint } from "../text/paint.js";
import type { JobAnswer } from "./play.js";

function roundLines({
  round,
  file,
  verdict,
  verification,
  againstFirst,
}: TrainingRoundReport): TonedText[] {
  if (verdict === null) return [{ text: `Round ${round} is unfinished.`, tone: "caution" }];
  if (file === null)
    return [{ text: `Round ${round}: the training found nothing to learn.`, tone: "caution" }];
  const { text, tone }: TonedText =
    verification === null
      ? { text: `Its verdict was ${verdict}.`, tone: "plain" }
      : advice(verification.match);
  const figures = [
    ["SPRT against the best engine so far", verification?.match.pairings[0]],
    ["Match of fixed length against the first engine", againstFirst],
  ] as const;
  return [
    { text: `Round ${round}: ${file}. ${text}`, tone },
    ...figures.flatMap(([label, pairing]): TonedText[] =>
      pairing
        ? [{ text: `  ${label}, ${pairing.second}: ${eloText(pairing)} Elo.`, tone: "plain" }]
        : [],
    ),
  ];
}

export const ROUNDS_ANSWER: JobAnswer<RoundsSpec, TrainingReport> = {
  hasTest: () => false,
  answer(data) {
    const lines = data.rounds.flatMap(roundLines).map(({ text, tone }) => paint(text, tone));
    const outcome = data.rounds.some(({ promoted }) => promoted)
      ? `The best engine is ${data.best}.`
      : `No round ${data.status === "finished" ? "gave" : "has yet given"} a stronger engine.`;
    return {
      data,
      text: ["", ...lines, "", outcome].join("\n"),
      status: interruption().aborted ? EXIT.interrupted : EXIT.done,
    };
  },
};
