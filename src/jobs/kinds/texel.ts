// Texel tuning: fits the weights of an evaluation or of a user's features, and tests the result.

import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { resolveEngine, type ResolvedEngine } from "../../engines/definitions/resolve.js";
import { placeFor, tunedName } from "../../engines/definitions/save.js";
import { isBuiltin } from "../../engines/player.js";
import { setting, type ValuesOf } from "../../input/setting.js";
import { MODULE_ENDING } from "../../input/user-module.js";
import { commaList, expected, text } from "../../input/values.js";
import type { FoundBook } from "../../openings/find-book.js";
import type { FitReport, TexelReport } from "../../results/job-results.js";
import type { RunHooks } from "../../run/hooks.js";
import { sessionFrom, settingsFrom, type GivenSettings } from "../../run/run-options.js";
import type { GamePlace } from "../../game/game-id.js";
import { runWithUid } from "../../store/runs.js";
import { DEFAULT_DATABASE, withStore, type Store } from "../../store/store.js";
import { contentHash } from "../../system/content-hash.js";
import { InputError } from "../../system/errors.js";
import { hint } from "../../system/hints.js";
import { checkedOutput } from "../../system/output-file.js";
import { isFile } from "../../system/paths.js";
import { fitEngine } from "../../tuning/fit-evaluation.js";
import { fitFeatures } from "../../tuning/fit-features.js";
import { FIT_SETTINGS, type FitRequest } from "../../tuning/texel.js";
import { chooseGames, hasGames, type GameChoice } from "../../tuning/training-games.js";
import { unseenOpenings, verdictOn, VERIFY, VERIFY_BOUNDS } from "../../tuning/verify.js";
import {
  checkWeightsOption,
  saveWithWeights,
  weightsOption,
  type WeightsOption,
} from "../../tuning/weights-option.js";
import { baseFrom, pathFrom, type JobContext, type JobKind, type JobSpec } from "../job.js";
import { unusedInFit, unusedInGames } from "../unused-settings.js";

const UNIT = text
  .refine(
    (value) => /^\S+=-?[\d.]+$/.test(value),
    expected("a feature and its weight, such as man=100"),
  )
  .transform((value) => [value.replace(/=[^=]*$/, ""), Number(value.replace(/^.*=/, ""))] as const);

export const TEXEL_SETTINGS = {
  engine: setting(text, { value: "ENGINE", about: "the engine to tune" }),
  runs: setting(commaList(text), {
    value: "RUN,...",
    repeated: "commas",
    about:
      "the runs to learn from; by default all self-play runs, or if there are none, all runs except those of rate",
  }),
  out: setting(text, {
    value: "NAME|FILE",
    about: "the name or file of the new engine; ENGINE-tuned by default",
  }),
  ...FIT_SETTINGS,
  features: setting(text, {
    value: "FILE",
    repeated: "refused",
    about:
      'a module that computes your features, or a file of features that your program made from "tune positions"; the weights are written to --out',
  }),
  unit: setting(UNIT, {
    value: "NAME=N",
    about: "scale all weights so that the feature NAME has the weight N",
  }),
  option: setting(text, {
    value: "NAME",
    about:
      'the option through which ENGINE gets its weights file; by default the one in its [training] table, or "weights"',
  }),
  verify: VERIFY,
};

type Settings = ValuesOf<typeof TEXEL_SETTINGS>;

/** An engine with its identity hash, so that a resumed job can check that it has not changed. */
interface PinnedEngine {
  readonly spec: string;
  readonly identity: string;
}

export interface TexelSpec extends JobSpec, Omit<Settings, "engine" | "runs" | "out"> {
  /** The folder where the job was started. The job's paths are relative to it. */
  readonly folder: string;
  readonly engine?: PinnedEngine;
  /** The uids of the runs to learn from. Run numbers would change in a database merge. */
  readonly runs?: readonly string[];
  /** For each of `runs`, the games that were named by their ids, or `null` for the whole run. */
  readonly only?: readonly (readonly GamePlace[] | null)[];
  readonly out: string;
}

/**
 * Chooses the stored games to learn from. A features file has its own positions, so in that case
 * the games are needed only to keep their openings out of the test.
 */
function gamesFor(
  store: Store,
  { features, runs, verify }: Settings,
  { variant }: GivenSettings,
  { onWarning }: RunHooks,
): GameChoice | undefined {
  const needsGames = features === undefined || MODULE_ENDING.test(features) || runs !== undefined;
  if (needsGames || (verify && hasGames(store, variant))) return chooseGames(store, runs, variant);
  if (verify)
    onWarning?.(
      `the database has no games, so the test may use openings that are in ${features}; give it a fresh --book`,
    );
  return undefined;
}

async function prepare(
  settings: Settings,
  given: GivenSettings,
  hooks: RunHooks,
): Promise<TexelSpec> {
  const { engine: spec, features, verify } = settings;
  if (spec === undefined && features === undefined)
    throw new InputError("name the engine to tune, or give --features");
  if (spec === undefined && verify)
    throw new InputError("--verify needs the engine that reads these weights; name it");
  const engine =
    spec === undefined ? undefined : await resolveEngine(spec, { signal: hooks.signal });
  const isOwnFit = features === undefined && engine !== undefined;
  const out = isOwnFit ? placeFor(settings.out ?? tunedName(engine.file.name)) : settings.out;
  if (out === undefined) throw new InputError("name the file for the weights with --out");
  if (!isOwnFit) checkedOutput({ file: out, forceName: null });
  const warnings = [
    ...(isOwnFit && isBuiltin(engine.file) ? unusedInFit(settings, engine) : []),
    ...(engine !== undefined && verify ? unusedInGames(given, engine) : []),
  ];
  for (const warning of warnings) hooks.onWarning?.(warning);

  const games = await withStore(
    given.db ?? DEFAULT_DATABASE,
    isOwnFit ? "write" : "create",
    (store) => gamesFor(store, settings, given, hooks),
    hooks.onWarning,
  );
  return {
    ...settings,
    folder: process.cwd(),
    engine: engine && { spec: spec ?? "", identity: engine.player.identity },
    runs: games?.runs.map(({ uid }) => uid),
    only: games?.runs.map(({ only }) => only ?? null),
    out,
    choices: { ...given, variant: games?.variant ?? given.variant },
  };
}

async function unchanged(
  { spec, identity }: PinnedEngine,
  folder: string,
  signal?: AbortSignal,
): Promise<ResolvedEngine> {
  const engine = await resolveEngine(spec, { base: baseFrom(folder), signal });
  if (engine.player.identity === identity) return engine;
  throw new InputError(`${spec} has changed since the fit began; put it back, or start afresh`);
}

function storedGames(store: Store, { runs, only, choices }: TexelSpec): GameChoice | undefined {
  const found = runs?.map((uid) => {
    const run = runWithUid(store, uid);
    if (run !== undefined) return run;
    throw new InputError("a run with the games of this fit has been deleted; start afresh");
  });
  const chosen = found?.map((run, index) => ({ ...run, only: only?.[index] ?? undefined }));
  return chosen && { runs: chosen, variant: choices.variant ?? "international" };
}

async function unseenBook(spec: TexelSpec, job: JobContext): Promise<FoundBook> {
  const store = job.store();
  settingsFrom("match", { sprt: VERIFY_BOUNDS, ...spec.choices });
  const whole = await job.book("match", spec.choices, baseFrom(spec.folder));
  const runs = storedGames(store, spec)?.runs.map(({ id }) => id);
  return runs === undefined ? whole : unseenOpenings(store, runs, whole);
}

/** Returns the hash that a fit gives to its file, or `undefined` if the file cannot be read. */
async function hashOfOutput({ features }: TexelSpec, out: string): Promise<string | undefined> {
  try {
    if (features === undefined) return (await resolveEngine(out)).player.identity;
    if (!isFile(out)) return undefined;
    const bytes = readFileSync(out);
    return contentHash(/\.gz$/i.test(out) ? gunzipSync(bytes) : bytes);
  } catch {
    return undefined;
  }
}

/**
 * Fits the weights and writes their file. An interrupted fit begins again from its first epoch, in
 * the same run. The step `fitted` is stored just before the file is written, so that a resumed job
 * can tell its own file from another file with that name.
 */
async function fitWeights(spec: TexelSpec, job: JobContext): Promise<FitReport> {
  const { folder, features, engine, choices } = spec;
  const [store, out, run] = [job.store(), pathFrom(folder, spec.out), job.runOf("fit")];
  if (run !== undefined && existsSync(out)) {
    const { report, hash } = Object(job.result("fitted"));
    if (hash !== undefined && hash === (await hashOfOutput(spec, out))) return report;
    const resume = hint(["resume", run], { db: store.file });
    throw new InputError(`${out} exists; move it, and ${resume} writes the result of the fit`);
  }
  const games = storedGames(store, spec);
  const start = engine && (await unchanged(engine, folder, job.signal));
  const { name, note, concurrency, variant = "international" } = choices;
  const request: FitRequest = {
    ...spec,
    ...job.hooks,
    out,
    name,
    note,
    concurrency,
    run,
    onRun: (id) => job.attach("fit", id),
    onFitted: (report, hash) => job.save("fitted", { report, hash }),
  };
  if (features === undefined) {
    if (start === undefined || games === undefined) throw new TypeError("there is nothing to fit");
    return fitEngine(store, start, games, { ...request, out: placeFor(out) });
  }
  checkedOutput({ file: out, forceName: null });
  if (start !== undefined) {
    const { startupMs } = sessionFrom(choices);
    await checkWeightsOption(weightsOption(start, spec.option, out), { variant, startupMs });
  }
  const source = MODULE_ENDING.test(features) ? games : undefined;
  return fitFeatures(store, pathFrom(folder, features), source, { ...request, unit: spec.unit });
}

/**
 * Writes the definition of an engine that reads the fitted weights. Its path is stored first, so
 * that a job which was killed after the writing does not write a second definition.
 */
async function writeReader(
  { folder }: TexelSpec,
  job: JobContext,
  reader: WeightsOption,
): Promise<PinnedEngine> {
  const earlier = job.result("engine-file");
  if (typeof earlier === "string" && existsSync(pathFrom(folder, earlier))) {
    const { player } = await resolveEngine(pathFrom(folder, earlier), { signal: job.signal });
    if (player.definition.options[reader.option] === resolve(reader.file))
      return { spec: earlier, identity: player.identity };
  }
  const file = placeFor(tunedName(reader.engine.file.name));
  await job.save("engine-file", file);
  const { player } = await saveWithWeights(reader, pathFrom(folder, file), job.signal);
  return { spec: file, identity: player.identity };
}

async function fitAndVerify(spec: TexelSpec, job: JobContext): Promise<TexelReport> {
  const { folder, features, engine } = spec;
  let book: FoundBook | undefined;
  const stored = await job.step("fit", async () => {
    // Choose the test's book now, so that bad settings or a lack of new openings fail before the
    // fit.
    if (spec.verify) book = await unseenBook(spec, job);
    return fitWeights(spec, job);
  });
  const fit = { ...stored, run: job.runOf("fit") ?? stored.run };
  if (engine === undefined) return { ...fit, engine: null, verification: null };

  const tuned = await job.step("engine", async () => {
    const out = pathFrom(folder, spec.out);
    if (features === undefined)
      return { spec: spec.out, identity: (await resolveEngine(out)).player.identity };
    const start = await unchanged(engine, folder, job.signal);
    return writeReader(spec, job, weightsOption(start, spec.option, out));
  });
  const report = { ...fit, ...(features !== undefined && { engine: tuned.spec }) };
  if (!spec.verify) return { ...report, verification: null };

  const match = await job.play("verification", async () => ({
    kind: "match",
    field: [
      await unchanged(tuned, folder, job.signal),
      await unchanged(engine, folder, job.signal),
    ],
    book: book ?? (await unseenBook(spec, job)),
    // The name and the note belong to the fit's run.
    given: { sprt: VERIFY_BOUNDS, ...spec.choices, name: undefined, note: undefined },
  }));
  return { ...report, verification: verdictOn(match) };
}

export const texel: JobKind<Settings, TexelSpec, TexelReport> = {
  name: "texel",
  settings: TEXEL_SETTINGS,
  prepare: async (settings, given, hooks) => ({ spec: await prepare(settings, given, hooks) }),
  run: fitAndVerify,
};
