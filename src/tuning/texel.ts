// Fits a new engine to stored games (Texel tuning), and stores the fit and its losses as a run.

import { availableParallelism } from "node:os";
import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import { saveEngine } from "../engines/definitions/save.js";
import { identityOf } from "../engines/identity.js";
import { loadResources } from "../engines/load-resources.js";
import { requireBuiltin } from "../engines/player.js";
import { setting } from "../input/setting.js";
import { realNumber, wholeNumber } from "../input/values.js";
import type { FitReport } from "../results/job-results.js";
import { counted } from "../results/wording/numbers.js";
import type { Variant } from "../rules/variant.js";
import type { RunHooks } from "../run/hooks.js";
import { writeAtOnce, writeWhenUnlocked } from "../store/lock-wait.js";
import { withRunLock } from "../store/run-lock.js";
import { findRun, insertRun, saveProgress, type Run } from "../store/runs.js";
import type { FitSettings } from "../store/settings.js";
import { deleteSteps, saveStep } from "../store/steps.js";
import type { Store } from "../store/store.js";
import { isLocked } from "../store/errors.js";
import { messageOf } from "../system/errors.js";
import { positionsIn, type TrainingSet } from "./blocks.js";
import { fitEvaluation } from "./fit-evaluation.js";
import { FULL_RATE, NETWORK_DEFAULTS } from "./fit-network.js";
import { FitPool } from "./fit-pool.js";
import {
  checkEnough,
  checkScored,
  FIT_DEFAULTS,
  NoGain,
  type Epoch,
  type FitFigures,
  type FitOptions,
} from "./fit.js";
import { trainingGames, type GameChoice, selfPlayHint } from "./training-games.js";

function byDefault(key: keyof typeof NETWORK_DEFAULTS): string {
  return `${FIT_DEFAULTS[key]} by default, or ${NETWORK_DEFAULTS[key]} for a network`;
}

export const FIT_SETTINGS = {
  epochs: setting(wholeNumber(1, 100_000), {
    value: "N",
    about: `the most passes over the positions; ${byDefault("epochs")}`,
  }),
  rate: setting(realNumber(1e-6, 1000), {
    value: "N",
    about: `the initial learning rate; ${FIT_DEFAULTS.rate} by default, ${FULL_RATE} for a new network, and chosen by trial for a trained one`,
  }),
  l2: setting(realNumber(0, 1e9), {
    value: "N",
    about: `how firmly rare features are held at zero; ${FIT_DEFAULTS.l2} by default`,
  }),
  scoreShare: setting(realNumber(0, 1), {
    value: "SHARE",
    about: `of each label that comes from search scores, not the result; ${byDefault("scoreShare")}`,
  }),
  lambda: setting(realNumber(0, 1), {
    value: "SHARE",
    about: `of that part which comes from later in the game, as in TD(λ); ${byDefault("lambda")}`,
  }),
  grain: setting(wholeNumber(1, 16), {
    value: "N",
    about: "round a network's rows to multiples of this, for a smaller file",
  }),
};

export interface FitRequest extends FitOptions {
  readonly out: string;
  readonly concurrency?: number;
  readonly name?: string;
  readonly note?: string;
  /** The id of the run to reuse, if this fit was attempted before. */
  readonly run?: number;
  /** Called in the transaction that inserts the fit's run. */
  readonly onRun?: (run: number) => void;
  /** Called after the fit and before its file is written. `hash` is that of `Fitted`. */
  readonly onFitted?: (report: FitReport, hash: string) => Promise<void>;
  readonly onGames: (games: number) => void;
  readonly onWarning?: (message: string) => void;
}

/** Reports the progress of a fit as lines of text. */
export function fitHooks({
  signal,
  onWarning,
  onStatus,
}: RunHooks): Pick<FitRequest, "signal" | "onGames" | "onEpoch" | "onTrial" | "onWarning"> {
  return {
    signal,
    onWarning,
    onGames: (games) => onStatus?.(`reading: ${counted(games, "game")}`),
    onTrial: (rate, { epoch, validation }) =>
      onStatus?.(`trying rate ${rate}, epoch ${epoch}: validation loss ${validation.toFixed(6)}`),
    onEpoch: ({ epoch, training, validation }) =>
      onStatus?.(
        `epoch ${epoch}: loss ${training.toFixed(6)}, on validation ${validation.toFixed(6)}`,
      ),
  };
}

export interface Fitted {
  readonly figures: FitFigures;
  /** Identifies what `write` writes: an engine's identity, or the hash of the weights' text. */
  readonly hash: string;
  write(): Promise<unknown>;
}

export interface FitJob {
  readonly set: TrainingSet;
  readonly settings: FitSettings;
  /** The variant of the stored games, or `undefined` if the positions come from a file. */
  readonly variant: Variant | undefined;
  fit(options: FitOptions): Promise<Fitted>;
}

function beginRun(store: Store, settings: FitSettings, request: FitRequest): Run {
  const { name = null, note = null } = request;
  if (request.run === undefined) {
    const run = insertRun(store, { settings, name, note });
    request.onRun?.(run.id);
    return run;
  }
  const run: Run = {
    ...findRun(store, request.run),
    settings,
    status: "running",
    error: null,
    failure: null,
  };
  deleteSteps(store, run.id);
  saveProgress(store, run);
  return run;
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
  const run = await writeWhenUnlocked(store, () => beginRun(store, settings, request), request);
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
      // If the database is locked, continue the fit. The next write also saves these losses.
      if (!isLocked(error)) throw error;
    }
    request.onEpoch(point);
  };
  const end = (ending: Pick<Run, "status"> & Partial<Run>): Promise<void> =>
    writeWhenUnlocked(
      store,
      () => {
        saveCurve();
        saveProgress(store, { ...run, ...ending, seconds: seconds() });
      },
      request,
    );
  return withRunLock(store, run.id, async () => {
    try {
      const fitted = await job.fit({ ...request, onEpoch });
      const positions = positionsIn([...set.training, ...set.validation]);
      const report = {
        run: run.id,
        file: settings.out,
        games: set.size.unit === "game" ? set.size.count : null,
        groups: set.size.unit === "group" ? set.size.count : null,
        positions,
        ...fitted.figures,
        curve,
        seconds: seconds(),
      };
      // The file is written last. So if the file exists after a kill, the fit's record is complete.
      await end({ status: "finished" });
      await request.onFitted?.(report, fitted.hash);
      await fitted.write();
      return report;
    } catch (error) {
      // A fit that learned nothing counts as finished, because repeating it would not help.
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
    const fit = async (options: FitOptions): Promise<Fitted> => {
      const { parts, figures } = await fitEvaluation(engine, { pool, set, variant }, options);
      const about = `${player.name}, fitted to ${set.size.count} games`;
      const write = (): Promise<unknown> => saveEngine(parts, out, about);
      return { figures, hash: identityOf(parts.definition), write };
    };
    return await recordedFit(store, { set, settings, variant, fit }, request);
  } finally {
    await pool.close();
  }
}
