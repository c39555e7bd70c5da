// Trains built-in engines with damarena's own Texel fit.

import { existsSync } from "node:fs";
import { whileBuilding } from "../../system/build-gate.js";
import { fitEngine } from "../fit-evaluation.js";
import { NoGain } from "../fit.js";
import type { FitRequest } from "../texel.js";
import type { Trainer } from "./trainer.js";

export function fitTrainer(settings: Omit<FitRequest, "out">): Trainer {
  return {
    kind: "fit",
    async train({ store, best, games, out, run, onRun }) {
      if (existsSync(out)) return;
      const request = { ...settings, out, run, onRun };
      try {
        // A fit may use every core, so it must not run while a lab plays games on a clock.
        await whileBuilding(() => fitEngine(store, best, games, request), settings.signal);
      } catch (error) {
        if (!(error instanceof NoGain)) throw error;
      }
    },
  };
}
