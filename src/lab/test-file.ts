// A submitted run file. The file comes from another machine, so only listed keys are accepted, and
// none of them can name a path, a command or a server.

import { setImmediate } from "node:timers/promises";
import { declaredOptions } from "../engines/declared.js";
import { resolveEngine } from "../engines/definitions/resolve.js";
import { DEFAULT_START_OPTIONS } from "../engines/external/external-engine.js";
import { isBuiltin, type Assets } from "../engines/player.js";
import { formatOf, type FormatName } from "../formats/registry.js";
import { inCamelCase, parseToml } from "../input/toml.js";
import { oneOf, read, table, truth } from "../input/values.js";
import type { SpsaSpec } from "../jobs/kinds/spsa.js";
import { storedSpec } from "../jobs/runner.js";
import { stagesIn, type WrittenStage } from "../run/run-file.js";
import { settingsFrom, type GivenSettings } from "../run/run-options.js";
import { SELFPLAY_SETTINGS } from "../run/run-settings.js";
import { BOOK_KEYS, checkStage, inStage } from "../run/stages/stage-errors.js";
import { writtenSettings } from "../run/stages/written-settings.js";
import { checkFieldSize, checkNamesDiffer } from "../run/start-run.js";
import type { Job } from "../store/jobs.js";
import type { Test } from "../store/lab/tests.js";
import type { PlannedEngine, PlannedStage } from "../store/settings.js";
import { at, InputError } from "../system/errors.js";
import { PARAMETER_TABLES, parametersFrom } from "../tuning/spsa-file.js";
import { spsaRunSettings, STEP_PAIRS } from "../tuning/spsa.js";
import { checkCap, type Caps } from "./caps.js";
import { LABEL } from "./label.js";
import { planBisection, planTraining } from "./one-engine-tests.js";
import { TestEngines } from "./test-engines.js";
import { refuseLabSettings, TEST_SETTINGS } from "./test-settings.js";
import { withUpload } from "./uploaded-weights.js";

const KINDS = ["match", "gauntlet", "selfplay", "spsa", "bisect", "rounds"] as const;
const KINDS_WITH_WEIGHTS = ["match", "gauntlet", "selfplay"];

const ALLOWED = table(TEST_SETTINGS);
const SELFPLAY = table({ ...TEST_SETTINGS, ...SELFPLAY_SETTINGS });
const TUNING = table({
  params: PARAMETER_TABLES,
  stepPairs: STEP_PAIRS,
  quick: truth.default(false),
  verify: truth.default(false),
});
const HEADING = table({ kind: oneOf("kind", KINDS).default("match"), name: LABEL.optional() });

type Table = Record<string, unknown>;
type Tuning = Pick<SpsaSpec, "params" | "stepPairs" | "quick" | "verify">;

function checkTuning(
  choices: GivenSettings,
  { params, verify }: Tuning,
  caps: Caps,
): GivenSettings {
  const { sprt, model, alpha, beta } = choices;
  if (!verify && (sprt ?? model ?? alpha ?? beta) !== undefined)
    throw new InputError("an SPRT has no effect without verify = true");
  for (const [name, { max }] of Object.entries(params))
    at("params", () => checkCap(name, max, caps));
  return spsaRunSettings(choices, { verify }).given;
}

/**
 * Checks the tuning parameters of a built-in engine. An external engine must be started to list its
 * options, so it is checked only when the test runs.
 */
async function checkParameters({ spec }: PlannedEngine, { params }: Tuning): Promise<void> {
  const engine = await resolveEngine(spec);
  if (isBuiltin(engine.player.definition))
    parametersFrom(params, await declaredOptions(engine, DEFAULT_START_OPTIONS), 1);
}

async function planField(
  kind: FormatName,
  specs: readonly string[],
  engines: TestEngines,
): Promise<PlannedEngine[]> {
  checkFieldSize(formatOf({ kind }), specs.length);
  const field: PlannedEngine[] = [];
  for (const spec of specs) {
    const engine = await engines.plan(spec);
    const { upload } = engines;
    field.push(field.length === 0 && upload !== undefined ? withUpload(engine, upload) : engine);
    // Let other requests run: reading an engine takes milliseconds, and there may be hundreds.
    await setImmediate();
  }
  checkNamesDiffer(field.map(({ name }) => name));
  return field;
}

async function planStage(
  { settings, stageTable }: WrittenStage,
  { kind, spsa }: { readonly kind: FormatName; readonly spsa?: Tuning },
  engines: TestEngines,
): Promise<PlannedStage> {
  const { caps } = engines;
  const { specs, given, limit } = checkStage(stageTable, settings, (written) => {
    refuseLabSettings(written);
    const { engines: named, ...rest } = read(kind === "selfplay" ? SELFPLAY : ALLOWED, written);
    const chosen = settingsFrom(kind, spsa === undefined ? rest : checkTuning(rest, spsa, caps));
    checkCap("tablebase", rest.tablebase ?? 0, caps);
    return { specs: named, given: rest, limit: chosen.limit };
  });
  const book = await inStage(stageTable, BOOK_KEYS, () => engines.copyBook(kind, given));
  const field = await inStage(stageTable, ["engines"], async () => {
    const planned = await planField(kind, specs, engines);
    for (const engine of planned) engines.checkLimit(engine, limit, spsa?.quick);
    return planned;
  });
  return { engines: field, choices: writtenSettings(given), book };
}

function splitTuning({ params, stepPairs, quick, verify, ...rest }: Table): [Table, Tuning] {
  if ("stage" in rest) throw new InputError("SPSA has no stages; verify = true tests its result");
  return [rest, read(TUNING, { params, stepPairs, quick, verify })];
}

export interface PlannedTest extends Pick<Test, "name" | "commits"> {
  /** Returns the job to store, given the test's number. */
  readonly jobFor: (test: number) => Pick<Job, "kind" | "name" | "spec">;
  /** The test's opening books, and the WebAssembly code and weights of its engines. */
  readonly assets: Assets;
}

async function planWithStages(
  kind: FormatName,
  label: string | undefined,
  written: Table,
  engines: TestEngines,
): Promise<PlannedTest> {
  const [settings, spsa] = kind === "spsa" ? splitTuning(written) : [written];
  const stages: PlannedStage[] = [];
  for (const stage of stagesIn(settings))
    stages.push(await planStage(stage, { kind, spsa }, engines));

  const { commits, fixed, assets } = engines;
  const [first] = stages[0]?.engines ?? [];
  if (spsa !== undefined && first !== undefined && commits.length === 0)
    await checkParameters(first, spsa);
  const revision = commits[0]?.revision;
  const name = label ?? (revision === "HEAD" ? undefined : revision) ?? first?.name ?? kind;
  const jobFor: PlannedTest["jobFor"] = (test) => {
    const plan = { kind, name: `${name}-${test}`, stages, fixed };
    return spsa === undefined
      ? { kind: "stages", name: plan.name, spec: plan }
      : { kind, name: plan.name, spec: { ...spsa, source: { plan, ending: `-${test}` } } };
  };
  return { name, commits, jobFor, assets };
}

/**
 * Validates a submitted test as far as possible without building its engines. Each branch is
 * resolved to its current commit. The first engine of each stage gets the uploaded `weights`.
 */
export async function planTest(
  file: string,
  caps: Caps,
  weights?: Uint8Array,
): Promise<PlannedTest> {
  const toml = inCamelCase(parseToml(file, (line) => `line ${line}`));
  const { kind: writtenKind, name: writtenName, ...rest } = toml;
  const { kind, name: label } = read(HEADING, { kind: writtenKind, name: writtenName });
  if (weights !== undefined && !KINDS_WITH_WEIGHTS.includes(kind))
    throw new InputError(
      `this kind of test cannot bring weights; these can: ${KINDS_WITH_WEIGHTS.join(", ")}`,
    );
  const engines = new TestEngines(caps, weights);
  if (kind !== "bisect" && kind !== "rounds") return planWithStages(kind, label, rest, engines);

  const name = label ?? kind;
  const { spec, stem } =
    kind === "rounds"
      ? await planTraining(rest, engines)
      : { spec: await planBisection(rest, engines), stem: name };
  return {
    name,
    commits: engines.commits,
    jobFor: (test) => ({ kind, name: `${stem}-${test}`, spec: storedSpec(spec) }),
    assets: engines.assets,
  };
}
