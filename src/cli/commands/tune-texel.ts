import type { ValuesOf } from "../../input/setting.js";
import { MODULE_ENDING } from "../../input/user-module.js";
import { texel, TEXEL_SETTINGS } from "../../jobs/kinds/texel.js";
import { LENGTH_SETTINGS, RUN_SETTINGS } from "../../run/run-settings.js";
import { FIT_SETTINGS } from "../../tuning/texel.js";
import type { Call, Command } from "../command.js";
import { readFlags, refuseUnused } from "../flags.js";
import { PLAY_FLAGS, runJobCommand } from "../playing/play.js";
import { checkExitVerdict } from "../playing/verdict-status.js";
import { TEXEL_ANSWER, VERIFY_FLAGS } from "../tuning.js";

const { engine: _, ...SETTINGS } = TEXEL_SETTINGS;
const { runs, out, features, unit, option } = SETTINGS;

/** The flags that apply both to the fit and to the match that tests the fitted engine. */
const SHARED_FLAGS = new Set(["name", "note", "concurrency", "db", "variant"]);

function checkNoTestFlags(call: Call, when: string): void {
  const keys = [VERIFY_FLAGS, LENGTH_SETTINGS, ...Object.values(PLAY_FLAGS)].flatMap((flags) =>
    Object.keys(flags),
  );
  refuseUnused(
    call,
    keys.filter((key) => !SHARED_FLAGS.has(key)),
    when,
  );
}

function checkUnusedFlags(call: Call, given: ValuesOf<typeof SETTINGS>): void {
  const [spec] = call.operands;
  if (given.features === undefined) refuseUnused(call, ["unit", "option"], "without --features");
  else refuseUnused(call, ["lambda", "grain"], "with --features");
  if (spec === undefined) refuseUnused(call, ["option"], "without an engine");
  if (!given.verify) checkNoTestFlags(call, "without --verify");
  if (given.features !== undefined && !given.verify && !MODULE_ENDING.test(given.features))
    refuseUnused(call, ["runs", "variant"], "on a file of features, which has its own positions");
}

export const command: Command = {
  operands: "[ENGINE]",
  flags: {
    Fit: { runs, out, ...FIT_SETTINGS },
    "Fitting your own evaluation": { features, unit, option },
    "Verification (flags about playing games apply to this match)": {
      ...VERIFY_FLAGS,
      ...LENGTH_SETTINGS,
    },
    ...PLAY_FLAGS,
  },
  examples: [
    [
      "tune texel classic --verify --nodes 1000",
      "fit classic to the stored self-play, and test the result",
    ],
    [
      "tune texel --features engines/features.ts --unit man=100 --out weights.txt",
      "fit your own features",
    ],
    [
      "tune texel mine --features features.txt --out weights.txt --verify",
      "fit your own features, and test the weights in your engine",
    ],
  ],
  run: (call) => {
    const settings = { ...readFlags(SETTINGS, call), engine: call.operands[0] };
    const given = readFlags(RUN_SETTINGS, call);
    checkExitVerdict(call, settings.verify);
    checkUnusedFlags(call, settings);
    return runJobCommand(texel, TEXEL_ANSWER, settings, given);
  },
};
