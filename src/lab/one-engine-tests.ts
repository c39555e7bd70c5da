// Plans the bisections and trainings that are submitted to a lab. A submission can only name one of
// the lab's engines, so it cannot supply its own repository or trainer's command.

import { parseEngineSpec } from "../engines/definitions/resolve.js";
import { tunedStem } from "../engines/definitions/save.js";
import { identityOf } from "../engines/identity.js";
import { isBuiltin } from "../engines/player.js";
import { read, table } from "../input/values.js";
import { BISECT_SETTINGS, bisectSettings, type BisectSpec } from "../jobs/kinds/bisect.js";
import { ROUNDS_SETTINGS, roundsSettings, type RoundsSpec } from "../jobs/kinds/rounds.js";
import type { GivenSettings } from "../run/run-options.js";
import { InputError, quoted } from "../system/errors.js";
import { checkCap } from "./caps.js";
import { labEngine } from "./catalogue.js";
import { withoutTrainer, type TestEngines } from "./test-engines.js";
import { refuseLabSettings, TEST_SETTINGS } from "./test-settings.js";

type Table = Record<string, unknown>;

/** Reads a submission's engine and run settings. The keys in `own` are not run settings. */
function readCommon(
  written: Table,
  own: object,
  { caps }: TestEngines,
): { engine: string; given: GivenSettings; others: Table } {
  if ("stage" in written) throw new InputError("this kind of test has no stages");
  refuseLabSettings(written);
  const keys = (isOwn: boolean): Table =>
    Object.fromEntries(
      Object.entries(written).filter(([key]) => Object.hasOwn(own, key) === isOwn),
    );
  const { engines, ...given } = read(table(TEST_SETTINGS), keys(false));
  const [engine, another] = engines;
  if (engine === undefined || another !== undefined)
    throw new InputError("engines: this kind of test needs one engine");
  checkCap("tablebase", given.tablebase ?? 0, caps);
  return { engine, given, others: keys(true) };
}

export async function planBisection(written: Table, engines: TestEngines): Promise<BisectSpec> {
  const { engine: _, ...own } = BISECT_SETTINGS;
  const { engine, given, others } = readCommon(written, own, engines);
  const book = await engines.copyBook("match", given);
  const { good, bad, loss, confidence } = read(table(own), others);
  if (good === undefined) throw new InputError('name a commit that is strong, as in good = "v1.4"');
  const unused = ["pairs", "games", "sprt", "model", "alpha", "beta"].find((key) => key in written);
  if (unused !== undefined)
    throw new InputError(
      `${quoted(unused)} has no effect on a bisection, whose tests follow from loss`,
    );
  const checked = bisectSettings(given, loss);
  const line = await engines.lineOfCommits(engine, good, bad);
  const submitted = { file: withoutTrainer(labEngine(parseEngineSpec(engine).engine)), book };
  return { engine, folder: process.cwd(), line, loss, confidence, choices: checked, submitted };
}

/**
 * Plans a submitted training. `stem` is the prefix of the trained engines' names. It is used in
 * file names, so it never comes from the submission.
 */
export async function planTraining(
  written: Table,
  engines: TestEngines,
): Promise<{ spec: RoundsSpec; stem: string }> {
  const { engine: _, ...own } = ROUNDS_SETTINGS;
  const { engine, given, others } = readCommon(written, own, engines);
  const book = await engines.copyBook("selfplay", given);
  const { randomPlies, ...settings } = read(table(own), others);
  const choices = roundsSettings({ ...given, randomPlies });
  const { spec, name: shown } = await engines.plan(engine);
  const name = parseEngineSpec(spec).engine;
  const file = labEngine(name);
  if (!isBuiltin(file) && file.training === undefined)
    throw new InputError(
      `engine ${quoted(name)}: the lab's definition of it has no [training] table`,
    );
  const fixed = engines.fixed[spec];
  const definition = fixed !== undefined && "definition" in fixed ? fixed.definition : undefined;
  const player = definition && { name: shown, identity: identityOf(definition), definition };
  const submitted = { file: withoutTrainer(file), player, book };
  return {
    spec: { ...settings, engine: spec, folder: process.cwd(), choices, submitted },
    stem: tunedStem(name),
  };
}
