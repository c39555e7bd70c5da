// A submitted run file. It comes from another machine, so only the keys listed here are taken, and none
// of them can name a path, a command or a server.

import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { declaredOptions } from "../engines/declared.js";
import { resolveEngine } from "../engines/definitions/resolve.js";
import { DEFAULT_START_OPTIONS } from "../engines/external/external-engine.js";
import { isBuiltin, type Assets } from "../engines/player.js";
import { formatOf, type FormatName } from "../formats/registry.js";
import { inCamelCase, parseToml } from "../input/toml.js";
import { expected, listOf, oneOf, read, table, text, truth } from "../input/values.js";
import { stagesIn, type WrittenStage } from "../run/run-file.js";
import {
  RUN_SETTINGS,
  SELFPLAY_SETTINGS,
  settingsFrom,
  type RunChoices,
} from "../run/run-options.js";
import { BOOK_KEYS, checkStage, inStage } from "../run/stages/stage-errors.js";
import { storedChoices } from "../run/stages/stored-choices.js";
import { bookFor, checkFieldSize, checkNamesDiffer } from "../run/start-run.js";
import { settingsWhere } from "../run/stored-settings.js";
import type { TestPlan } from "../store/lab/tests.js";
import type { PlannedEngine, PlannedStage } from "../store/settings.js";
import { contentHash } from "../system/content-hash.js";
import { at, InputError, quoted } from "../system/errors.js";
import { PARAMETER_TABLES, parametersFrom } from "../tuning/spsa-file.js";
import { spsaChoices, STEP_PAIRS } from "../tuning/spsa.js";
import { checkCap, type Caps } from "./caps.js";
import { checkLabBook } from "./catalogue.js";
import { LABEL } from "./label.js";
import { TestEngines } from "./test-engines.js";

const KINDS = ["match", "gauntlet", "selfplay", "spsa"] as const;
const LONGEST_NOTE = 2000;

const ALLOWED = table({
  engines: listOf(text).default([]),
  ...settingsWhere(RUN_SETTINGS, ({ inLab = false }) => inLab),
  note: text
    .refine(({ length }) => length <= LONGEST_NOTE, expected(`at most ${LONGEST_NOTE} characters`))
    .optional(),
});
const SELFPLAY = table({ ...ALLOWED.shape, ...SELFPLAY_SETTINGS });
const TUNING = table({
  params: PARAMETER_TABLES,
  stepPairs: STEP_PAIRS,
  verify: truth.default(false),
});
const HEADING = table({ kind: oneOf("kind", KINDS).default("match"), name: LABEL.optional() });

type Table = Record<string, unknown>;
type Tuning = NonNullable<TestPlan["spsa"]>;

/** The keys of a run file that are not allowed get a better complaint than that they are unknown. */
function refuseLabSettings(written: Table): void {
  const isTheLabs = (key: string): boolean =>
    (Object.hasOwn(RUN_SETTINGS, key) || key === "out") && !Object.hasOwn(ALLOWED.shape, key);
  const key = Object.keys(written).find(isTheLabs);
  if (key !== undefined) throw new InputError(`${quoted(key)} is for the lab to set; leave it out`);
}

function checkTuning(choices: RunChoices, { params, verify }: Tuning, caps: Caps): RunChoices {
  const { sprt, model, alpha, beta } = choices;
  if (!verify && (sprt ?? model ?? alpha ?? beta) !== undefined)
    throw new InputError("an SPRT has no effect without verify = true");
  for (const [name, { max }] of Object.entries(params))
    at("params", () => checkCap(name, max, caps));
  return spsaChoices(choices, verify).choices;
}

/** Another program would have to be started to declare its options, so it is checked in its turn. */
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
    field.push(await engines.plan(spec));
    // Reading an engine takes some milliseconds, and a gauntlet may have hundreds.
    await setImmediate();
  }
  checkNamesDiffer(field.map(({ name }) => name));
  return field;
}

async function planStage(
  { settings, stageTable }: WrittenStage,
  { kind, spsa }: { readonly kind: FormatName; readonly spsa?: Tuning },
  engines: TestEngines,
  caps: Caps,
): Promise<PlannedStage> {
  const { specs, choices } = checkStage(stageTable, settings, (written) => {
    refuseLabSettings(written);
    const { engines: named, ...rest } = read(kind === "selfplay" ? SELFPLAY : ALLOWED, written);
    settingsFrom(kind, spsa === undefined ? rest : checkTuning(rest, spsa, caps));
    checkCap("tablebase", rest.tablebase ?? 0, caps);
    return { specs: named, choices: rest };
  });
  const { book, ...found } = await inStage(stageTable, BOOK_KEYS, async () => {
    checkLabBook(choices.book ?? "default");
    return bookFor(kind, choices);
  });
  const hash = contentHash(book.bytes);
  engines.assets.set(hash, book.bytes);
  const field = await inStage(stageTable, ["engines"], () => planField(kind, specs, engines));
  return { engines: field, choices: storedChoices(choices), book: { ...found, hash } };
}

function splitTuning({ params, stepPairs, verify, ...rest }: Table): [Table, Tuning] {
  if ("stage" in rest) throw new InputError("SPSA has no stages; verify = true tests its result");
  return [rest, read(TUNING, { params, stepPairs, verify })];
}

export interface PlannedTest {
  readonly plan: TestPlan & { readonly name: string };
  /** Its books, and the kernels and weights of its engines. */
  readonly assets: Assets;
}

/** Throws at all that can be found wrong without building. Each branch is fixed to its commit of now. */
export async function planTest(file: string, caps: Caps): Promise<PlannedTest> {
  const toml = inCamelCase(parseToml(file, (line) => `line ${line}`));
  const { kind: writtenKind, name: writtenName, ...rest } = toml;
  const { kind, name } = read(HEADING, { kind: writtenKind, name: writtenName });
  const [settings, spsa] = kind === "spsa" ? splitTuning(rest) : [rest];

  const engines = new TestEngines(caps);
  const stages: PlannedStage[] = [];
  for (const stage of stagesIn(settings))
    stages.push(await planStage(stage, { kind, spsa }, engines, caps));

  const { commits, fixed, assets } = engines;
  const [first] = stages[0]?.engines ?? [];
  if (spsa !== undefined && first !== undefined && commits.length === 0)
    await checkParameters(first, spsa);
  const revision = commits[0]?.revision;
  const shown = name ?? (revision === "HEAD" ? undefined : revision) ?? first?.name ?? kind;
  return { plan: { uid: randomUUID(), kind, name: shown, stages, fixed, commits, spsa }, assets };
}
