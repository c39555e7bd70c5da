import { advice } from "../../jobs/conclusion.js";
import {
  rounds,
  ROUNDS_SETTINGS,
  SELFPLAY_PAIRS,
  type RoundsSpec,
} from "../../jobs/kinds/rounds.js";
import type { TrainingReport, TrainingRoundReport } from "../../results/training-report.js";
import { eloText } from "../../results/wording/figures.js";
import type { TonedText } from "../../results/wording/tone.js";
import { LENGTH_SETTINGS, RUN_SETTINGS } from "../../run/run-settings.js";
import { FIT_SETTINGS } from "../../tuning/texel.js";
import { EXIT, type Command } from "../command.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { PLAY_FLAGS, runJobCommand, type JobAnswer } from "../playing/play.js";
import { paint } from "../text/line.js";
import { TEST_FLAGS } from "../tuning.js";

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

const { engine: _, ...SETTINGS } = ROUNDS_SETTINGS;

export const command: Command = {
  operands: "ENGINE",
  flags: {
    [`Self-play (${SELFPLAY_PAIRS} pairs a round by default)`]: {
      rounds: SETTINGS.rounds,
      ...LENGTH_SETTINGS,
      randomPlies: SETTINGS.randomPlies,
    },
    "Fit (for built-in engines; an external engine uses its [training] table)": FIT_SETTINGS,
    Verification: { ...TEST_FLAGS, eloPairs: SETTINGS.eloPairs },
    ...PLAY_FLAGS,
  },
  examples: [
    [
      "tune rounds neural --rounds 5 --games 100000 --nodes 2000 --name mine",
      "writes engines/mine-1.toml and so on",
    ],
  ],
  run: (call) => {
    const settings = { ...readFlags(SETTINGS, call), engine: call.operands[0] ?? "" };
    return runJobCommand(rounds, ROUNDS_ANSWER, settings, readFlags(RUN_SETTINGS, call));
  },
};
