// A fit from stored games to a new engine, recorded as a run with its loss curve.

import { availableParallelism } from "node:os";
import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import { saveEngine } from "../engines/definitions/save.js";
import { loadResources } from "../engines/load-resources.js";
import { requireBuiltin } from "../engines/player.js";
import { realNumber, wholeNumber } from "../input/values.js";
import type { Variant } from "../rules/variant.js";
import { writeAtOnce, writePatiently } from "../store/patience.js";
import { withRunLock } from "../store/run-lock.js";
import { insertRun, saveProgress, type Run } from "../store/runs.js";
import type { FitSettings } from "../store/settings.js";
import { saveStep } from "../store/steps.js";
import type { Store } from "../store/store.js";
import { isLocked } from "../store/trouble.js";
import { messageOf } from "../system/errors.js";
import { positionsIn, type TrainingSet } from "./blocks.js";
import { fitEvaluation } from "./fit-evaluation.js";
import { FitPool } from "./fit-pool.js";
import {
  checkEnough,
  checkScored,
  NoGain,
  type Epoch,
  type FitFigures,
  type FitOptions,
} from "./fit.js";
import { trainingGames, type GameChoice, selfPlayHint } from "./training-games.js";

export const FIT_SETTINGS = {
  epochs: wholeNumber(1, 100_000).optional(),
  rate: realNumber(1e-6, 1000).optional(),
  l2: realNumber(0, 1e9).optional(),
  scoreShare: realNumber(0, 1).optional(),
  lambda: realNumber(0, 1).optional(),
  grain: wholeNumber(1, 16).optional(),
};

export interface FitRequest extends FitOptions {
  readonly out: string;
  readonly concurrency?: number;
  readonly name?: string;
  readonly note?: string;
  readonly onGames: (games: number) => void;
  readonly onWarning?: (message: string) => void;
}

export interface FitReport extends FitFigures {
  readonly run: number;
  readonly file: string;
  /** `null` for a file of features, which shows only the number of `groups` of games. */
  readonly games: number | null;
  readonly groups: number | null;
  readonly positions: number;
  readonly curve: readonly Epoch[];
  readonly seconds: number;
}

export interface FitJob {
  readonly set: TrainingSet;
  readonly settings: FitSettings;
  /** That of the stored games, unless the positions come from a file. */
  readonly variant: Variant | undefined;
  /** Fits the weights, and writes them. */
  fit(options: FitOptions): Promise<FitFigures>;
}

export async function recordedFit(
  store: Store,
  job: FitJob,
  request: FitRequest,
): Promise<FitReport> {
  const { set, settings } = job;
  checkEnough(
    set,
    job.variant === undefined
      ? "add more to the file"
      : `play more with ${selfPlayHint(store, job.variant)}`,
  );
  if ((request.scoreShare ?? 0) > 0) {
    checkScored(
      set,
      job.variant === undefined
        ? 'begin each line with RESULT:SCORE, as "tune positions --format scored" does'
        : "leave it out",
    );
  }
  const { name = null, note = null } = request;
  const run = await writePatiently(
    store,
    () => insertRun(store, { settings, name, note }),
    request,
  );
  const startMs = performance.now();
  const seconds = (): number => (performance.now() - startMs) / 1000;

  const curve: Epoch[] = [];
  let saved = 0;
  const saveCurve = (): void => {
    for (const { epoch, ...figures } of curve.slice(saved))
      saveStep(store, run.id, { step: epoch, figures });
  };
  const onEpoch = (point: Epoch): void => {
    curve.push(point);
    try {
      writeAtOnce(store, saveCurve);
      saved = curve.length;
    } catch (error) {
      // The fit goes on, and the points are saved with a later one.
      if (!isLocked(error)) throw error;
    }
    request.onEpoch(point);
  };
  const end = (ending: Pick<Run, "status"> & Partial<Run>): Promise<void> =>
    writePatiently(
      store,
      () => {
        saveCurve();
        saveProgress(store, { ...run, ...ending, seconds: seconds() });
      },
      request,
    );
  return withRunLock(store, run.id, async () => {
    try {
      const figures = await job.fit({ ...request, onEpoch });
      await end({ status: "finished" });
      const positions = positionsIn([...set.training, ...set.validation]);
      return {
        run: run.id,
        file: settings.out,
        games: set.size.unit === "game" ? set.size.count : null,
        groups: set.size.unit === "group" ? set.size.count : null,
        positions,
        ...figures,
        curve,
        seconds: seconds(),
      };
    } catch (error) {
      // A fit that learned nothing ran to its end, and would give the same result again.
      if (error instanceof NoGain) await end({ status: "finished" });
      else if (request.signal?.aborted === true) await end({ status: "interrupted" });
      else if (!isLocked(error)) await end({ status: "failed", error: messageOf(error) });
      throw error;
    }
  });
}

export async function fitEngine(
  store: Store,
  engine: ResolvedEngine,
  games: GameChoice,
  request: FitRequest,
): Promise<FitReport> {
  const { player, assets } = engine;
  requireBuiltin(player, "to fit its evaluation, give its features with --features");
  const { out, concurrency = availableParallelism() } = request;
  const { variant } = games;
  const resources = await loadResources([player], assets);
  const pool = new FitPool(concurrency, { player, resources, variant });
  try {
    const set = await pool.pack(trainingGames(store, games), (count) => {
      request.signal?.throwIfAborted();
      request.onGames(count);
    });
    const settings = {
      kind: "texel",
      subject: player.name,
      runs: games.runs.map(({ id }) => id),
      out,
    } as const;
    const fit = async (options: FitOptions): Promise<FitFigures> => {
      const { parts, figures } = await fitEvaluation(engine, { pool, set, variant }, options);
      await saveEngine(parts, out, `${player.name}, fitted to ${set.size.count} games`);
      return figures;
    };
    return await recordedFit(store, { set, settings, variant, fit }, request);
  } finally {
    await pool.close();
  }
}
