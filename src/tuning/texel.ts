// The settings of a Texel fit, and the run that stores its progress and its losses.

import { setting } from "../input/setting.js";
import { realNumber, wholeNumber } from "../input/values.js";
import type { FitReport } from "../results/job-results.js";
import type { RunHooks } from "../run/hooks.js";
import { writeAtOnce, writeWhenUnlocked } from "../store/lock-wait.js";
import { withRunLock } from "../store/run-lock.js";
import { findRun, insertRun, saveProgress, type Run } from "../store/runs.js";
import type { FitSettings } from "../store/settings.js";
import { deleteSteps, saveStep } from "../store/steps.js";
import type { Store } from "../store/store.js";
import { InputError, messageOf } from "../system/errors.js";
import { isLocked } from "../system/sqlite.js";
import { positionsIn, type Block, type TrainingSet } from "./blocks.js";
import { FULL_RATE, NETWORK_DEFAULTS } from "./network/fit-network.js";
import {
  checkEnough,
  FIT_DEFAULTS,
  NoGain,
  type Epoch,
  type FitFigures,
  type FitOptions,
} from "./fit.js";
import { selfPlayHint, type GameChoice } from "./training-games.js";

function byDefault(key: keyof typeof NETWORK_DEFAULTS): string {
  return `${FIT_DEFAULTS[key]} by default, or ${NETWORK_DEFAULTS[key]} for a network`;
}

export const FIT_SETTINGS = {
  epochs: setting(wholeNumber(1, 100_000), {
    value: "N",
    about: `the maximum number of passes over the positions; ${byDefault("epochs")}`,
  }),
  rate: setting(realNumber(1e-6, 1000), {
    value: "N",
    about: `the initial learning rate; ${FIT_DEFAULTS.rate} by default, ${FULL_RATE} for a new network, and chosen by trial for a trained one`,
  }),
  l2: setting(realNumber(0, 1e9), {
    value: "N",
    about: `the strength of L2 regularisation, which keeps the weights of rare features near zero; ${FIT_DEFAULTS.l2} by default`,
  }),
  scoreShare: setting(realNumber(0, 1), {
    value: "SHARE",
    about: `the share of each label, from 0 to 1, that comes from search scores instead of the game's result; ${byDefault("scoreShare")}`,
  }),
  lambda: setting(realNumber(0, 1), {
    value: "SHARE",
    about: `how much the game's later scores count in a position's score, from 0 to 1, as in TD(λ); ${byDefault("lambda")}`,
  }),
  grain: setting(wholeNumber(1, 16), {
    value: "N",
    about: "round the weights in a network's pattern rows to multiples of N, for a smaller file",
  }),
};

export interface FitRequest extends Omit<FitOptions, "onEpoch">, Pick<RunHooks, "onWarning"> {
  readonly out: string;
  readonly concurrency?: number;
  readonly name?: string;
  readonly note?: string;
  /** The id of the run to reuse, if this fit was attempted before. */
  readonly run?: number;
  /** Called in the transaction that inserts the fit's run. */
  readonly onRun?: (run: number) => void;
  /** Called after the fit and before its file is written. `hash` is `Fitted.hash`. */
  readonly onFitted?: (report: FitReport, hash: string) => Promise<void>;
}

export interface Fitted {
  readonly figures: FitFigures;
  /** Identifies what `write` writes: an engine's identity, or the hash of the weights' text. */
  readonly hash: string;
  write(): Promise<unknown>;
}

interface FitJob {
  readonly set: TrainingSet;
  /** The name of the engine, or the file of the features. */
  readonly subject: string;
  /** The stored games, or `undefined` if the positions come from a file. */
  readonly games: GameChoice | undefined;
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
  const { set, subject, games } = job;
  checkEnough(
    set,
    games ? `play more with ${selfPlayHint(store, games.variant)}` : "add more to the file",
  );
  const isScored = ({ scores }: Block): boolean => scores.some((score) => !Number.isNaN(score));
  if ((request.scoreShare ?? 0) > 0 && !set.training.some(isScored)) {
    const remedy = games
      ? "leave it out"
      : 'begin each line with RESULT:SCORE, as "tune positions --format scored" does';
    throw new InputError(`--score-share needs search scores, and these games have none; ${remedy}`);
  }
  const runs = games?.runs.map(({ id }) => id) ?? [];
  const settings = { kind: "texel", subject, runs, out: request.out } as const;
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
    const [training, validation] = [point.training.toFixed(6), point.validation.toFixed(6)];
    request.onStatus?.(`epoch ${point.epoch}: loss ${training}, on validation ${validation}`);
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
