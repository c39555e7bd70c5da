import { chooseExecutor } from "../../cluster/choose-executor.js";
import { resolveEngine, type ResolvedEngine } from "../../engines/definitions/resolve.js";
import { tunedName, placeFor } from "../../engines/definitions/save.js";
import { MODULE_ENDING } from "../../input/user-module.js";
import { expected, text, truth } from "../../input/values.js";
import { RUN_SETTINGS, sessionFrom, settingsFrom, type RunChoices } from "../../run/run-options.js";
import { bookFor } from "../../run/start-run.js";
import type { Store } from "../../store/store.js";
import { InputError } from "../../system/errors.js";
import { checkedOutput } from "../../system/output-file.js";
import { fitFeatures } from "../../tuning/fit-features.js";
import { FIT_SETTINGS, fitEngine } from "../../tuning/texel.js";
import { chooseGames, hasGames, type GameChoice } from "../../tuning/training-games.js";
import { unseenOpenings, verify, VERIFY_BOUNDS, type Verification } from "../../tuning/verify.js";
import { checkWeightsOption, saveWithWeights, weightsOption } from "../../tuning/weights-option.js";
import type { Answer, Call, Command } from "../command.js";
import { withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { watched } from "../playing/play.js";
import { LENGTH_FLAGS, PLAY_FLAGS } from "../playing/run-command.js";
import { StatusArea } from "../status-area.js";
import { fitText } from "../text/fit.js";
import {
  FIT_FLAGS,
  fitProgress,
  GAME_CHOICE_SETTINGS,
  RUNS_FLAG,
  VERIFY_FLAGS,
  withVerification,
  warnOfUnusedInFit,
  warnOfUnusedInTest,
} from "../tuning.js";
import { refuseUnused, warnOfUnused } from "../unused-flags.js";
import { followsVerdict } from "../playing/verdict-status.js";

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
  option: text.optional(),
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

/** Plays the tuned engine against its starting point. */
type Test = (tuned: ResolvedEngine, start: ResolvedEngine) => Promise<Verification>;

/** Bad settings and a used-up book are refused here, before the fit. */
async function plannedTest(
  store: Store,
  games: GameChoice | undefined,
  choices: RunChoices,
): Promise<Test> {
  settingsFrom("match", choices);
  const whole = await bookFor("match", choices);
  const book =
    games === undefined
      ? whole
      : unseenOpenings(
          store,
          games.runs.map(({ id }) => id),
          whole,
        );
  return (tuned, start) =>
    watched(choices, (hooks) =>
      verify([tuned, start], book, choices, chooseExecutor(choices), hooks),
    );
}

/** The games whose openings the test must avoid. A file is taken to come from `tune positions`. */
function gamesBehind(store: Store, call: Call, file: string): GameChoice | undefined {
  const { runs, variant, verify: verifies } = readFlags(SETTINGS, call);
  if (MODULE_ENDING.test(file) || runs !== undefined || (verifies && hasGames(store, variant)))
    return chooseGames(store, runs, variant);
  if (verifies)
    new StatusArea().warn(
      `the database has no games, so the test may use openings that are in ${file}; give it a fresh --book`,
    );
  return undefined;
}

async function tuneFeatures(call: Call, file: string, spec: string | undefined): Promise<Answer> {
  const { out, unit, option, verify: verifies } = readFlags(SETTINGS, call);
  const { name, note, ...conditions } = readFlags(RUN_SETTINGS, call);
  const byVerdict = followsVerdict(call, verifies);
  const isModule = MODULE_ENDING.test(file);
  if (spec === undefined && verifies)
    throw new InputError("--verify needs the engine that reads these weights; name it");
  refuseUnused(call, ["lambda", "grain"], "with --features");
  if (spec === undefined) refuseUnused(call, ["option"], "without an engine");
  if (!verifies) checkNoTestFlags(call, "without --verify");
  if (!verifies && !isModule)
    refuseUnused(call, ["runs", "variant"], "on a file of features, which has its own positions");
  if (out === undefined) throw new InputError("name the file for the weights with --out");
  checkedOutput({ file: out, forceName: null });
  const reader = spec === undefined ? undefined : await weightsOption(spec, option, out);
  if (reader !== undefined && verifies) warnOfUnusedInTest(reader.engine, conditions);

  return withDatabase(call, "create", async (store) => {
    const games = gamesBehind(store, call, file);
    const variant = games?.variant ?? conditions.variant ?? "international";
    const choices = { sprt: VERIFY_BOUNDS, ...conditions, variant };
    const test = verifies ? await plannedTest(store, games, choices) : undefined;
    if (reader !== undefined)
      await checkWeightsOption(reader, { variant, startupMs: sessionFrom(choices).startupMs });

    const area = new StatusArea();
    const { concurrency } = choices;
    const request = {
      ...readFlags(FIT_SETTINGS, call),
      ...fitProgress(area),
      out,
      name,
      note,
      concurrency,
    };
    const source = { file, unit, games: isModule ? games : undefined };
    const report = await fitFeatures(store, source, request).finally(() => area.clear());
    if (reader === undefined)
      return withVerification({ ...report, engine: null }, fitText(report), undefined, false, {});

    const engine = placeFor(tunedName(reader.engine.file.name));
    const tuned = await saveWithWeights(reader, engine, interruption());
    const summary = `${fitText(report)}\nThe engine that reads it is ${engine}.`;
    const verification = await test?.(tuned, reader.engine);
    return withVerification({ ...report, engine }, summary, verification, byVerdict, choices);
  });
}

async function tuneEngine(call: Call, spec: string): Promise<Answer> {
  const { out: given, runs, variant, verify: verifies, ...fitting } = readFlags(SETTINGS, call);
  const { name, note, ...conditions } = readFlags(RUN_SETTINGS, call);
  const byVerdict = followsVerdict(call, verifies);
  refuseUnused(call, ["unit", "option"], "without --features");
  if (!verifies) checkNoTestFlags(call, "without --verify");
  const engine = await resolveEngine(spec);
  warnOfUnusedInFit(call, engine, verifies ? conditions : undefined);
  const out = placeFor(given ?? tunedName(engine.file.name));
  return withDatabase(call, "write", async (store) => {
    const games = chooseGames(store, runs, variant);
    const choices = { sprt: VERIFY_BOUNDS, ...conditions, variant: games.variant };
    const test = verifies ? await plannedTest(store, games, choices) : undefined;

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
    const verification = await test?.(await resolveEngine(out), engine);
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
    "An evaluation of your own, which ENGINE may read": {
      features: {
        value: "FILE",
        repeated: "refused",
        about: 'a module, or what your program made of "tune positions"; --out gets the weights',
      },
      unit: { value: "NAME=N", about: "scale the weights so that this feature has that one" },
      option: {
        value: "NAME",
        about:
          'the option that gives ENGINE its weights; that of its [training] table, or "weights"',
      },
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
    [
      "tune texel mine --features features.txt --out weights.txt --verify",
      "and test them in your engine",
    ],
  ],
  run: (call) => {
    const { features } = readFlags(SETTINGS, call);
    const [spec] = call.operands;
    if (features !== undefined) return tuneFeatures(call, features, spec);
    if (spec === undefined) throw new InputError("name the engine to tune, or give --features");
    return tuneEngine(call, spec);
  },
};
