import { chooseExecutor } from "../../cluster/choose-executor.js";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import { isBuiltin } from "../../engines/player.js";
import { wholeNumber } from "../../input/values.js";
import type { TrainingRoundReport } from "../../results/training-report.js";
import { eloText } from "../../results/wording/figures.js";
import type { TonedText } from "../../results/wording/tone.js";
import { pairsFrom, RUN_SETTINGS, SELFPLAY_SETTINGS, settingsFrom } from "../../run/run-options.js";
import { trainRounds } from "../../tuning/trainers/train-rounds.js";
import { FIT_SETTINGS } from "../../tuning/texel.js";
import { VERIFY_BOUNDS } from "../../tuning/verify.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { watched } from "../playing/play.js";
import { LENGTH_FLAGS, PLAY_FLAGS, RANDOM_PLIES_FLAG } from "../playing/run-command.js";
import { StatusArea } from "../status-area.js";
import { paint } from "../text/paint.js";
import {
  advice,
  FIT_FLAGS,
  fitProgress,
  TEST_FLAGS,
  warnOfUnusedInFit,
  warnOfUnusedInTest,
} from "../tuning.js";
import { warnOfUnused } from "../unused-flags.js";

const ROUNDS = 3;
const PAIRS = 10_000;

/** By default a match against the first engine is a tenth as long as the self-play, within these bounds. */
const ELO_PAIRS = { fewest: 50, most: 1000 };

function eloPairsFor(pairs: number): number {
  return Math.min(Math.max(Math.round(pairs / 10), ELO_PAIRS.fewest), ELO_PAIRS.most);
}

function roundLines({
  round,
  file,
  verdict,
  verification,
  againstFirst,
}: TrainingRoundReport): TonedText[] {
  if (file === null)
    return [{ text: `Round ${round}: the training found nothing to learn.`, tone: "caution" }];
  const { text, tone }: TonedText =
    verification === null
      ? { text: `Its verdict was ${verdict}.`, tone: "plain" }
      : advice(verification);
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

export const command: Command = {
  operands: "ENGINE",
  flags: {
    [`Self-play (${PAIRS} pairs a round by default)`]: {
      rounds: {
        value: "N",
        about: `${ROUNDS} by default; the same command carries on after a stop`,
      },
      ...LENGTH_FLAGS,
      ...RANDOM_PLIES_FLAG,
    },
    "Fit (another program has a [training] table in its definition instead)": FIT_FLAGS,
    Verification: {
      ...TEST_FLAGS,
      eloPairs: {
        value: "N",
        about: `against the first engine, to measure each round; by default a tenth of --pairs, from ${ELO_PAIRS.fewest} to ${ELO_PAIRS.most}; 0 for none`,
      },
    },
    ...PLAY_FLAGS,
  },
  examples: [
    [
      "tune rounds neural --rounds 5 --games 100000 --nodes 2000 --name mine",
      "writes engines/mine-1.toml and so on",
    ],
  ],
  run: async (call) => {
    const { rounds, eloPairs, ...fitting } = readFlags(
      {
        rounds: wholeNumber(1, 1000).default(ROUNDS),
        eloPairs: wholeNumber(0, 1_000_000).optional(),
        ...FIT_SETTINGS,
      },
      call,
    );
    const { name, games, pairs, ...conditions } = readFlags(
      { ...RUN_SETTINGS, ...SELFPLAY_SETTINGS },
      call,
    );
    const choices = {
      sprt: VERIFY_BOUNDS,
      ...conditions,
      pairs: pairsFrom({ pairs, games }) ?? PAIRS,
    };
    // Bad settings for the verifying matches are refused before the first game.
    settingsFrom("match", choices);
    const [engine = ""] = call.operands;
    const start = await resolveEngine(engine);
    if (isBuiltin(start.file)) warnOfUnusedInFit(call, start, choices);
    else {
      warnOfUnused(
        call,
        Object.keys(FIT_FLAGS),
        `on ${start.file.name}, which has its own trainer`,
      );
      warnOfUnusedInTest(start, choices);
    }

    return withDatabase(call, "create", async (store) => {
      const area = new StatusArea();
      const data = await trainRounds(store, {
        engine,
        name: name ?? `${start.file.name}-round`,
        rounds,
        choices,
        eloPairs: eloPairs ?? eloPairsFor(choices.pairs),
        fitting: { ...fitting, ...fitProgress(area), concurrency: choices.concurrency },
        executor: chooseExecutor(choices),
        signal: interruption(),
        watch: (play) => {
          area.clear();
          return watched(choices, play);
        },
        onStep: (line) => area.say(line),
        onStatus: (line) => area.update(() => [line]),
        onWarning: (message) => area.warn(message),
        onRound: ({ round, promoted, file }) =>
          area.say(
            `Finished round ${round} of ${rounds}: ${promoted ? file : "nothing"} is promoted.`,
          ),
      }).finally(() => area.clear());
      const lines = data.rounds.flatMap(roundLines).map(({ text, tone }) => paint(text, tone));
      const outcome = data.rounds.some(({ promoted }) => promoted)
        ? `The best engine is ${data.best}.`
        : "No round gave a stronger engine.";
      return { data, text: ["", ...lines, "", outcome].join("\n") };
    });
  },
};
