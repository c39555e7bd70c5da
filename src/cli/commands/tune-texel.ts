import { chooseExecutor } from "../../cluster/choose-executor.js";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import { placeFor } from "../../engines/definitions/save.js";
import { MODULE_ENDING } from "../../input/user-module.js";
import { expected, text, truth } from "../../input/values.js";
import { RUN_SETTINGS, settingsFrom } from "../../run/run-options.js";
import { bookFor } from "../../run/start-run.js";
import { InputError } from "../../system/errors.js";
import { refuseOverwrite } from "../../system/output-file.js";
import { fitFeatures } from "../../tuning/fit-features.js";
import { FIT_SETTINGS, fitEngine } from "../../tuning/texel.js";
import { chooseGames } from "../../tuning/training-games.js";
import { unseenOpenings, verify, VERIFY_BOUNDS } from "../../tuning/verify.js";
import type { Answer, Call, Command } from "../command.js";
import { withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { watched } from "../play.js";
import { LENGTH_FLAGS, PLAY_FLAGS } from "../run-command.js";
import { StatusArea } from "../status-area.js";
import { fitText } from "../text/fit.js";
import {
  FIT_FLAGS,
  fitProgress,
  GAME_CHOICE_SETTINGS,
  RUNS_FLAG,
  tunedName,
  VERIFY_FLAGS,
  withVerification,
  warnOfUnusedInFit,
} from "../tuning.js";
import { refuseUnused, warnOfUnused } from "../unused-flags.js";
import { followsVerdict } from "../verdict-status.js";

const SETTINGS = {
  ...FIT_SETTINGS,
  ...GAME_CHOICE_SETTINGS,
  out: text.optional(),
  features: text.optional(),
  unit: text
    .refine(
      (value) => /^\S+=-?[\d.]+$/.test(value),
      expected("a feature and its weight, such as man=100"),
    )
    .transform(
      (value) => [value.replace(/=[^=]*$/, ""), Number(value.replace(/^.*=/, ""))] as const,
    )
    .optional(),
  verify: truth.default(false),
};

/** The flags of the test that the fit itself also reads. */
const SHARED_FLAGS = new Set(["name", "note", "concurrency", "db", "variant"]);
/** These ask for a verdict or a number of games. Leaving the others unused misleads nobody. */
const MISLEADING_FLAGS = ["sprt", "model", "alpha", "beta", "exitVerdict", "pairs", "games"];

function checkNoTestFlags(call: Call, when: string): void {
  const keys = [VERIFY_FLAGS, LENGTH_FLAGS, ...Object.values(PLAY_FLAGS)].flatMap((flags) =>
    Object.keys(flags),
  );
  refuseUnused(call, MISLEADING_FLAGS, when);
  warnOfUnused(
    call,
    keys.filter((key) => !SHARED_FLAGS.has(key)),
    when,
  );
}

function tuneFeatures(call: Call, file: string): Promise<Answer> {
  const { out, runs, variant, unit, verify: verifies, ...fitting } = readFlags(SETTINGS, call);
  const { name, note, concurrency } = readFlags(RUN_SETTINGS, call);
  if (call.operands.length > 0 || verifies)
    throw new InputError(
      "--features gives plain weights; put them into your engine, and test that with a match",
    );
  checkNoTestFlags(call, "with --features, which plays no games");
  if (fitting.scoreShare > 0)
    refuseUnused(call, ["scoreShare"], "with --features, which fits to results alone");
  if (!MODULE_ENDING.test(file))
    refuseUnused(call, ["runs", "variant"], "on a file of features, which has its own positions");
  if (out === undefined) throw new InputError("name the file for the weights with --out");
  refuseOverwrite(out);
  return withDatabase(call, "create", async (store) => {
    const area = new StatusArea();
    const source = { file, unit, games: () => chooseGames(store, runs, variant) };
    const request = { ...fitting, ...fitProgress(area), out, name, note, concurrency };
    const report = await fitFeatures(store, source, request).finally(() => area.clear());
    return withVerification(report, fitText(report), undefined, false, {});
  });
}

function tuneEngine(call: Call, spec: string): Promise<Answer> {
  const { out: given, runs, variant, verify: verifies, ...fitting } = readFlags(SETTINGS, call);
  const { name, note, ...conditions } = readFlags(RUN_SETTINGS, call);
  const byVerdict = followsVerdict(call, verifies);
  refuseUnused(call, ["unit"], "without --features");
  if (!verifies) checkNoTestFlags(call, "without --verify");
  const engine = resolveEngine(spec);
  warnOfUnusedInFit(call, engine, verifies ? conditions : undefined);
  const out = placeFor(given ?? tunedName(engine));
  return withDatabase(call, "write", async (store) => {
    const games = chooseGames(store, runs, variant);
    const choices = { sprt: VERIFY_BOUNDS, ...conditions, variant: games.variant };
    // Bad settings for the verifying match are refused before the fit.
    settingsFrom("match", choices);
    const book = verifies
      ? unseenOpenings(
          store,
          games.runs.map(({ id }) => id),
          await bookFor("match", choices),
        )
      : undefined;

    const area = new StatusArea();
    const request = {
      ...fitting,
      ...fitProgress(area),
      out,
      name,
      note,
      concurrency: choices.concurrency,
    };
    const report = await fitEngine(store, engine, games, request).finally(() => area.clear());
    const verification =
      book &&
      (await watched(choices, (hooks) =>
        verify([resolveEngine(out), engine], book, choices, chooseExecutor(choices), hooks),
      ));
    return withVerification(report, fitText(report), verification, byVerdict, choices);
  });
}

export const command: Command = {
  operands: "[ENGINE]",
  flags: {
    Fit: {
      ...RUNS_FLAG,
      out: { value: "NAME|FILE", about: "the new engine; ENGINE-tuned by default" },
      ...FIT_FLAGS,
    },
    "An evaluation of your own, in place of ENGINE": {
      features: {
        value: "FILE",
        repeated: "refused",
        about: 'a module, or what your program made of "tune positions"; --out gets the weights',
      },
      unit: { value: "NAME=N", about: "scale the weights so that this feature has that one" },
    },
    "Verification, which the flags below are for": { ...VERIFY_FLAGS, ...LENGTH_FLAGS },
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
  ],
  run: (call) => {
    const { features } = readFlags(SETTINGS, call);
    const [spec] = call.operands;
    if (features !== undefined) return tuneFeatures(call, features);
    if (spec === undefined) throw new InputError("name the engine to tune, or give --features");
    return tuneEngine(call, spec);
  },
};
