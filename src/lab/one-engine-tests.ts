// Plans the bisections and trainings that are submitted to a lab. A submission can only name one of
// the lab's engines, whose file is read when the job runs. So it cannot supply its own repository
// or trainer's command.

import { parseEngineSpec } from "../engines/definitions/resolve.js";
import { tunedStem } from "../engines/definitions/save.js";
import { isBuiltin } from "../engines/player.js";
import { read, table } from "../input/values.js";
import { BISECT_SETTINGS, bisectChoices, type BisectSpec } from "../jobs/kinds/bisect.js";
import { ROUNDS_SETTINGS, roundsChoices, type RoundsSpec } from "../jobs/kinds/rounds.js";
import type { RunChoices } from "../run/run-options.js";
import { bookFor } from "../run/start-run.js";
import { InputError, quoted } from "../system/errors.js";
import { checkCap, type Caps } from "./caps.js";
import { checkLabBook, labEngine } from "./catalogue.js";
import type { TestEngines } from "./test-engines.js";
import { refuseLabSettings, TEST_SETTINGS } from "./test-settings.js";

type Table = Record<string, unknown>;

/** Reads a submission's engine and run settings. The keys in `own` are not run settings. */
async function readCommon(
  written: Table,
  own: object,
  caps: Caps,
): Promise<{ engine: string; choices: RunChoices; others: Table }> {
  if ("stage" in written) throw new InputError("this kind of test has no stages");
  refuseLabSettings(written);
  const keys = (isOwn: boolean): Table =>
    Object.fromEntries(
      Object.entries(written).filter(([key]) => Object.hasOwn(own, key) === isOwn),
    );
  const { engines, ...choices } = read(table(TEST_SETTINGS), keys(false));
  const [engine, another] = engines;
  if (engine === undefined || another !== undefined)
    throw new InputError("engines: this kind of test needs one engine");
  checkCap("tablebase", choices.tablebase ?? 0, caps);
  checkLabBook(choices.book ?? "default");
  await bookFor("match", choices);
  return { engine, choices, others: keys(true) };
}

export async function planBisection(
  written: Table,
  engines: TestEngines,
  caps: Caps,
): Promise<BisectSpec> {
  const { engine: _, ...own } = BISECT_SETTINGS;
  const { engine, choices, others } = await readCommon(written, own, caps);
  const { good, bad, loss, confidence } = read(table(own), others);
  if (good === undefined) throw new InputError('name a commit that is strong, as in good = "v1.4"');
  const unused = ["pairs", "games", "sprt", "model", "alpha", "beta"].find((key) => key in written);
  if (unused !== undefined)
    throw new InputError(
      `${quoted(unused)} has no effect on a bisection, whose tests follow from loss`,
    );
  const checked = bisectChoices(choices, loss);
  const line = await engines.lineOfCommits(engine, good, bad);
  return { engine, folder: process.cwd(), line, loss, confidence, choices: checked };
}

/**
 * Plans a submitted training. `stem` is the prefix of the trained engines' names. It is used in
 * file names, so it never comes from the submission.
 */
export async function planTraining(
  written: Table,
  engines: TestEngines,
  caps: Caps,
): Promise<{ spec: RoundsSpec; stem: string }> {
  const { engine: _, ...own } = ROUNDS_SETTINGS;
  const { engine, choices: given, others } = await readCommon(written, own, caps);
  const { randomPlies, ...settings } = read(table(own), others);
  const choices = roundsChoices({ ...given, randomPlies });
  const { spec } = await engines.plan(engine);
  const name = parseEngineSpec(spec).engine;
  const file = labEngine(name);
  if (!isBuiltin(file) && file.training === undefined)
    throw new InputError(
      `engine ${quoted(name)}: the lab's definition of it has no [training] table`,
    );
  return {
    spec: { ...settings, engine: spec, folder: process.cwd(), choices },
    stem: tunedStem(name),
  };
}
