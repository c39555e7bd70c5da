import { resolveEngine } from "../../engines/definitions/resolve.js";
import { isBuiltin } from "../../engines/player.js";
import { rounds, ROUNDS_SETTINGS, roundsChoices, SELFPLAY_PAIRS } from "../../jobs/kinds/rounds.js";
import { RUN_SETTINGS } from "../../run/run-options.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { runJobCommand } from "../playing/jobs.js";
import { ROUNDS_ANSWER } from "../playing/rounds.js";
import { LENGTH_FLAGS, PLAY_FLAGS } from "../playing/run-command.js";
import { FIT_FLAGS, TEST_FLAGS, warnOfUnusedInFit, warnOfUnusedInTest } from "../tuning.js";
import { warnOfUnused } from "../unused-flags.js";

const { engine: _, ...SETTINGS } = ROUNDS_SETTINGS;

export const command: Command = {
  operands: "ENGINE",
  flags: {
    [`Self-play (${SELFPLAY_PAIRS} pairs a round by default)`]: {
      rounds: SETTINGS.rounds,
      ...LENGTH_FLAGS,
      randomPlies: SETTINGS.randomPlies,
    },
    "Fit (another program has a [training] table in its definition instead)": FIT_FLAGS,
    Verification: { ...TEST_FLAGS, eloPairs: SETTINGS.eloPairs },
    ...PLAY_FLAGS,
  },
  examples: [
    [
      "tune rounds neural --rounds 5 --games 100000 --nodes 2000 --name mine",
      "writes engines/mine-1.toml and so on",
    ],
  ],
  run: async (call) => {
    const settings = { ...readFlags(SETTINGS, call), engine: call.operands[0] ?? "" };
    const choices = roundsChoices(readFlags(RUN_SETTINGS, call));
    const start = await resolveEngine(settings.engine);
    if (isBuiltin(start.file)) warnOfUnusedInFit(call, start, choices);
    else {
      warnOfUnused(
        call,
        Object.keys(FIT_FLAGS),
        `on ${start.file.name}, which has its own trainer`,
      );
      warnOfUnusedInTest(start, choices);
    }
    return runJobCommand(rounds, ROUNDS_ANSWER, settings, choices);
  },
};
