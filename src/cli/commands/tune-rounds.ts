import { chooseExecutor } from "../../cluster/choose-executor.js";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import { wholeNumber } from "../../input/values.js";
import { eloText } from "../../results/wording/figures.js";
import type { TonedText } from "../../results/wording/tone.js";
import { pairsFrom, RUN_SETTINGS, SELFPLAY_SETTINGS, settingsFrom } from "../../run/run-options.js";
import { trainRounds, type Round } from "../../tuning/rounds.js";
import { FIT_SETTINGS } from "../../tuning/texel.js";
import { VERIFY_BOUNDS } from "../../tuning/verify.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { watched } from "../play.js";
import { LENGTH_FLAGS, PLAY_FLAGS, RANDOM_PLIES_FLAG } from "../run-command.js";
import { StatusArea } from "../status-area.js";
import { paint } from "../text/paint.js";
import { advice, FIT_FLAGS, fitProgress, TEST_FLAGS, warnOfUnusedInFit } from "../tuning.js";

const ROUNDS = 3;
const PAIRS = 10_000;

function roundText({ round, file, verification }: Round): TonedText {
  const [pairing] = verification?.match.pairings ?? [];
  if (verification === null || pairing === undefined)
    return { text: `Round ${round}: the fit found nothing to learn.`, tone: "caution" };
  const { text, tone } = advice(verification);
  return {
    text: `Round ${round}: ${file}, ${eloText(pairing)} Elo against ${pairing.second}. ${text}`,
    tone,
  };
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
    Fit: FIT_FLAGS,
    Verification: TEST_FLAGS,
    ...PLAY_FLAGS,
  },
  examples: [
    [
      "tune rounds pattern --rounds 5 --games 100000 --nodes 2000 --name mine",
      "writes engines/mine-1.toml and so on",
    ],
  ],
  run: (call) => {
    const { rounds, ...fitting } = readFlags(
      { rounds: wholeNumber(1, 1000).default(ROUNDS), ...FIT_SETTINGS },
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
    const start = resolveEngine(call.operands[0] ?? "");
    warnOfUnusedInFit(call, start, choices);

    return withDatabase(call, "create", async (store) => {
      const area = new StatusArea();
      const { best, ...trained } = await trainRounds(store, start, {
        name: name ?? `${start.file.name}-round`,
        rounds,
        choices,
        fitting: { ...fitting, ...fitProgress(area), concurrency: choices.concurrency },
        executor: chooseExecutor(choices),
        watch: (play) => {
          area.clear();
          return watched(choices, play);
        },
        onRound: (round) => {
          const { text, tone } = roundText(round);
          area.say(text, tone);
        },
      }).finally(() => area.clear());
      const lines = trained.rounds.map(roundText).map(({ text, tone }) => paint(text, tone));
      const outcome =
        best === start
          ? "No round gave a stronger engine."
          : `The best engine is ${best.file.path}.`;
      return {
        data: { ...trained, best: best.file.path },
        text: ["", ...lines, "", outcome].join("\n"),
      };
    });
  },
};
