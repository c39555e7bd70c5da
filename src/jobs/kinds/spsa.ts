// An SPSA job tunes an engine, writes the tuned engine's file, and tests it against the original.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { declaredOptions } from "../../engines/declared.js";
import { parseEngineSpec, resolveEngine } from "../../engines/definitions/resolve.js";
import { placeFor, saveEngine, tunedName } from "../../engines/definitions/save.js";
import { identityOf, isVersionOf } from "../../engines/identity.js";
import { makeLimit } from "../../engines/limit.js";
import { withOptions, type Player } from "../../engines/player.js";
import { inSeat } from "../../game/scheduled-game.js";
import { counted } from "../../input/phrases.js";
import { setting, type ValuesOf } from "../../input/setting.js";
import { text, truth } from "../../input/values.js";
import { deriveSeed } from "../../openings/seeds.js";
import type { SpsaReport } from "../../results/job-results.js";
import type { Report } from "../../results/report.js";
import { playedRun, storedAssets, storedBook } from "../../run/resume-run.js";
import { givenSettingsOf, settingsFrom } from "../../run/run-options.js";
import { settingsOfStage } from "../../run/stages/written-settings.js";
import type { RunPlan } from "../../run/start-run.js";
import { unusedSettings } from "../../run/ignored-settings.js";
import { pairsNeeded, type Parameter } from "../../stats/spsa.js";
import { seatsOf } from "../../store/players.js";
import { at, InputError } from "../../system/errors.js";
import { hint, type RunLocation } from "../../system/hints.js";
import { parametersFrom, readParameterTables } from "../../tuning/spsa-file.js";
import { refuseOwnLimit, SPSA_DEFAULTS, spsaRunSettings, STEP_PAIRS } from "../../tuning/spsa.js";
import { unseenOpenings, verdictOn, VERIFY } from "../../tuning/verify.js";
import { baseFrom, pathFrom, type JobContext, type JobKind, type JobSpec } from "../job.js";
import { stageBook, stageEngine, type Stages } from "../stage-inputs.js";

export const SPSA_SETTINGS = {
  engine: setting(text, { value: "ENGINE", about: "the engine to tune", required: true }),
  params: setting(text, {
    value: "FILE",
    repeated: "refused",
    about:
      "a TOML file with a table [params.NAME] for each option to tune, with start, min and max",
  }),
  out: setting(text, {
    value: "NAME|FILE",
    about: "the name or file of the new engine; ENGINE-tuned by default",
  }),
  stepPairs: setting(STEP_PAIRS, {
    value: "N",
    about: "how many pairs are played with the same values (raise it if many games run at once)",
    default: SPSA_DEFAULTS.stepPairs,
  }),
  quick: setting(truth, {
    about:
      "tune on quick games, with a fifth of the nodes or time, or two plies less depth; the verification keeps the full limit",
    default: false,
  }),
  verify: VERIFY,
};

export interface SpsaSpec extends JobSpec {
  /** The parameters to tune, as the user wrote them in TOML. */
  readonly params: Parameters<typeof parametersFrom>[0];
  readonly stepPairs: number;
  readonly quick?: boolean;
  readonly verify: boolean;
  readonly source:
    | {
        readonly engine: string;
        readonly paramsFile: string;
        readonly out?: string;
        readonly folder: string;
      }
    /**
     * For a job submitted to a lab. `plan` has one stage, with the engine, settings and book.
     * `ending` is the suffix of the tuned engine's name.
     */
    | { readonly plan: Stages; readonly ending: string };
}

function withValues<Item extends Parameter>(
  player: Player,
  parameters: readonly Item[],
  valueOf: (item: Item) => number,
): Player {
  const values = parameters.map((item) => [
    item.name,
    item.integer ? Math.round(valueOf(item)) : Number(valueOf(item).toPrecision(6)),
  ]);
  const changed = withOptions(player, Object.fromEntries(values));
  return { ...changed, identity: identityOf(changed.definition) };
}

async function inputsOf(
  { source, choices }: SpsaSpec,
  job: JobContext,
): Promise<Pick<RunPlan, "given" | "book"> & { engine: RunPlan["field"][number]; out: string }> {
  if (!("plan" in source)) {
    const base = baseFrom(source.folder);
    const engine = await resolveEngine(source.engine, { base, signal: job.signal });
    const out = pathFrom(source.folder, placeFor(source.out ?? tunedName(engine.file.name)));
    return { engine, given: choices, out, book: await job.book("spsa", choices, base) };
  }
  const { plan, ending } = source;
  const [stage, planned] = [plan.stages[0], plan.stages[0]?.engines[0]];
  if (stage === undefined || planned === undefined) throw new TypeError("a tuning has no engine");
  return {
    engine: await stageEngine(job, plan, planned),
    given: { ...settingsOfStage(stage), name: `${plan.name}-stage1` },
    out: placeFor(tunedName(parseEngineSpec(planned.spec).engine, ending)),
    book: await stageBook(job, plan, stage),
  };
}

/**
 * Plans the tuning run. Its engine has the parameters' start values, and is later the opponent of
 * the tuned engine.
 */
async function planTuning(spec: SpsaSpec, job: JobContext): Promise<RunPlan> {
  if (job.runOf("verification") !== undefined)
    throw new InputError("the tuning that this run verifies has been deleted");
  const { engine, out, book, ...inputs } = await inputsOf(spec, job);
  const { given, verify, wholeLimit } = spsaRunSettings(inputs.given, spec);
  if (wholeLimit !== undefined) refuseOwnLimit(engine.player);
  const { variant, startupMs, limit } = settingsFrom("spsa", given);
  const declared = await declaredOptions(engine, { variant, startupMs, signal: job.signal });
  const read = (): Parameter[] => parametersFrom(spec.params, declared, given.pairs);
  const parameters = "plan" in spec.source ? read() : at(spec.source.paramsFile, read);

  for (const warning of unusedSettings(given, [engine])) job.hooks.onWarning?.(warning);
  if (isDeepStrictEqual(limit, wholeLimit))
    job.hooks.onWarning?.(
      `${makeLimit(limit)} is too short for quick games, so the tuning plays at the full limit`,
    );
  if (verify !== null && book.book.size <= given.pairs) {
    throw new InputError(
      `${counted(given.pairs, "pair")} would leave none of the ${counted(book.book.size, "opening")} for --verify; play fewer pairs, or use a larger book`,
    );
  }
  const player = withValues(engine.player, parameters, ({ start }) => start);
  const tuning = { parameters, stepPairs: spec.stepPairs, out: resolve(out), verify, wholeLimit };
  return { kind: "spsa", field: [{ player, assets: engine.assets }], given, book, spsa: tuning };
}

/** Writes the tuned engine's file, unless it exists. Returns the tuned and the untuned engine. */
async function writeTuned(
  job: JobContext,
  report: Report,
  out: string,
  { queue, log }: RunLocation,
): Promise<RunPlan["field"]> {
  const { signal } = job;
  const store = job.store();
  const start = inSeat(seatsOf(store, report.run), 0);
  const assets = storedAssets(store, `run ${report.run}`, [start]);
  const { definition } = withValues(start, report.parameters ?? [], ({ value }) => value);
  const about = `${start.name}, tuned by SPSA over ${report.games} games at ${report.players[0]?.limit}`;
  const isWritten = existsSync(out);
  const tuned = await (isWritten
    ? resolveEngine(out, { signal })
    : saveEngine({ definition, assets }, out, about, { signal }));
  if (isWritten && !isVersionOf(tuned.player, definition)) {
    throw new InputError(
      `${out} has appeared meanwhile; move it, and ${hint(["resume", report.run], { queue, log, db: store.file })} writes the result`,
    );
  }
  const name = start.name === tuned.player.name ? `${start.name} before` : start.name;
  return [tuned, { player: { ...start, name }, assets }];
}

async function tune(spec: SpsaSpec, job: JobContext): Promise<SpsaReport> {
  const report = await job.play("tuning", () => planTuning(spec, job));
  const store = job.store();
  const run = playedRun(store, report.run);
  const { settings } = run;
  if (report.status !== "finished" || settings.spsa === undefined) return report;
  const { out, verify: sprt, wholeLimit: limit = settings.limit } = settings.spsa;
  const tuned = { ...report, file: out, pairsNeeded: pairsNeeded(report.parameters ?? []) };
  if (sprt === null) {
    await writeTuned(job, report, out, spec.choices);
    return { ...tuned, verification: null };
  }

  const match = await job.play("verification", async () => {
    const field = await writeTuned(job, report, out, spec.choices);
    const whole = { name: settings.book.name, duplicates: 0, cutShort: false };
    const book = unseenOpenings(store, [run.id], { ...whole, book: storedBook(store, run) });
    const name = "plan" in spec.source ? `${spec.source.plan.name}-stage2` : undefined;
    const seed = deriveSeed(settings.seed);
    const given = { ...givenSettingsOf({ ...settings, limit }), sprt, seed, name };
    return { kind: "match", field, book, given };
  });
  return { ...tuned, verification: verdictOn(match) };
}

export const spsa: JobKind<ValuesOf<typeof SPSA_SETTINGS>, SpsaSpec, SpsaReport> = {
  name: "spsa",
  settings: SPSA_SETTINGS,
  async prepare({ engine, params: paramsFile, out, ...tuning }, choices) {
    if (paramsFile === undefined) throw new InputError("name the file of parameters with --params");
    const source = { engine, paramsFile, out, folder: process.cwd() };
    return { spec: { ...tuning, source, params: readParameterTables(paramsFile), choices } };
  },
  run: tune,
};
