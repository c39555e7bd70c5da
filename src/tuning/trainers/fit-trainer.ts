// The trainer of built-in engines: our own Texel fit.

import { existsSync } from "node:fs";
import { allRuns } from "../../store/runs.js";
import { stepsOf } from "../../store/steps.js";
import type { Loss } from "../../store/trainings.js";
import { NoGain, type Epoch } from "../fit.js";
import { fitEngine, type FitRequest } from "../texel.js";
import type { Trainer, TrainerNotes, TrainingTask } from "./trainer.js";

export type Fitting = Omit<FitRequest, "out">;

/** The fit that was last begun for this engine, with its loss curve. */
function storedNotes({ store, out }: TrainingTask): TrainerNotes {
  const fit = allRuns(store).findLast(
    ({ settings }) => settings.kind === "texel" && settings.out === out,
  )?.id;
  const losses = (fit === undefined ? [] : stepsOf(store, fit)).map(
    ({ step, figures: { training = null, validation = null } }) => ({ step, training, validation }),
  );
  return { fit, losses };
}

async function fitOnce(task: TrainingTask, fitting: Fitting): Promise<void> {
  const { store, best, games, out, onNotes } = task;
  const losses: Loss[] = [];
  const onEpoch = (point: Epoch): void => {
    losses.push({ step: point.epoch, training: point.training, validation: point.validation });
    onNotes({ losses });
    fitting.onEpoch(point);
  };
  try {
    await fitEngine(store, best, games, { ...fitting, out, onEpoch });
  } catch (error) {
    if (!(error instanceof NoGain)) throw error;
  }
}

export function fitTrainer(fitting: Fitting): Trainer {
  return {
    kind: "fit",
    async train(task) {
      if (!existsSync(task.out)) await fitOnce(task, fitting);
      task.onNotes(storedNotes(task));
    },
  };
}
