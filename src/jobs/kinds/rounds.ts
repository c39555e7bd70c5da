// Training an engine in rounds. Each round plays games, trains on them, and promotes the new engine
// only if it passes a test against the best one so far.

import { existsSync } from "node:fs";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import { setting, type ValuesOf } from "../../input/setting.js";
import { text, wholeNumber } from "../../input/values.js";
import { trainingReport, type TrainingReport } from "../../results/training-report.js";
import {
  pairsFrom,
  refuseScreen,
  settingsFrom,
  type GivenSettings,
} from "../../run/run-options.js";
import { SELFPLAY_SETTINGS } from "../../run/run-settings.js";
import { latestJobFor } from "../../store/jobs.js";
import { DEFAULT_DATABASE, withStore } from "../../store/store.js";
import { FIT_SETTINGS } from "../../tuning/texel.js";
import { readEngines } from "../../tuning/trainers/job-engines.js";
import { VERIFY_BOUNDS } from "../../tuning/verify.js";
import { baseFrom, type JobContext, type JobKind } from "../job.js";
import { resumeOldJob } from "../training/old-job.js";
import { ELO_PAIRS, Training, type TrainingPlan } from "../training/training.js";
import { unusedInFit, unusedInGames } from "../unused-settings.js";

export const SELFPLAY_PAIRS = 10_000;

export const ROUNDS_SETTINGS = {
  engine: setting(text, { value: "ENGINE", about: "the engine to start from", required: true }),
  rounds: setting(wholeNumber(1, 1000), {
    value: "N",
    about: "how many rounds to play",
    default: 3,
  }),
  eloPairs: setting(wholeNumber(0, 1_000_000), {
    value: "N",
    about: `how many pairs to play against the original engine, to measure each round's gain; by default a tenth of --pairs, from ${ELO_PAIRS.min} to ${ELO_PAIRS.max}; 0 for none`,
  }),
  ...SELFPLAY_SETTINGS,
  ...FIT_SETTINGS,
};

type Settings = ValuesOf<typeof ROUNDS_SETTINGS>;

export interface RoundsSpec extends TrainingPlan {
  /** The engine to train. It is missing in jobs from earlier releases. */
  readonly engine?: string;
}

/** Adds the default self-play length and SPRT bounds, and validates the settings. */
export function roundsSettings({ pairs, games, ...given }: GivenSettings): GivenSettings {
  refuseScreen(given, "a training");
  const settings = {
    ...given,
    sprt: given.sprt ?? VERIFY_BOUNDS,
    pairs: pairsFrom({ pairs, games }) ?? SELFPLAY_PAIRS,
  };
  settingsFrom("match", settings);
  return settings;
}

async function train(spec: RoundsSpec, job: JobContext): Promise<void> {
  const { engine, folder, choices, submitted } = spec;
  if (engine === undefined) return resumeOldJob(job, choices);
  const earlier = job.result("start") === undefined ? undefined : job.id();
  const { name = "" } = choices;
  const source = { engine, name, base: baseFrom(folder), submitted, signal: job.signal };
  await new Training(spec, job, await readEngines(job.store(), earlier, source)).run();
}

export const rounds: JobKind<Settings, RoundsSpec, TrainingReport> = {
  name: "rounds",
  settings: ROUNDS_SETTINGS,
  async prepare({ engine, randomPlies, ...own }, given, { signal, onWarning }) {
    const choices = roundsSettings({ randomPlies, ...given });
    const first = await resolveEngine(engine, { signal });
    for (const warning of [...unusedInFit(own, first), ...unusedInGames(choices, first)])
      onWarning?.(warning);
    const { db = DEFAULT_DATABASE, name = `${first.file.name}-round` } = choices;
    // If a job with this name exists, check that it trains the same engine before we continue it.
    if (existsSync(db))
      await withStore(db, "read", (store) =>
        readEngines(store, latestJobFor(store, "rounds", name)?.id, {
          engine,
          name,
          signal,
        }),
      );
    return {
      spec: { ...own, engine, folder: process.cwd(), choices: { ...choices, name } },
      request: name,
    };
  },
  async run(spec, job) {
    await train(spec, job).catch((error: unknown) => {
      // A job that the user stops after its start does not throw, but reports the rounds so far.
      if (job.signal?.aborted !== true || job.result("start") === undefined) throw error;
    });
    const store = job.store();
    const report = trainingReport(store, job.id());
    // An earlier command may have started more rounds than the current command asks for.
    const isDone =
      report.rounds.filter(({ stage }) => stage === "done").length === report.plannedRounds;
    return {
      ...trainingReport(store, job.id(), spec.rounds),
      status: isDone && job.signal?.aborted !== true ? "finished" : "interrupted",
      error: null,
    };
  },
  statusOf: ({ status }) => status,
};
