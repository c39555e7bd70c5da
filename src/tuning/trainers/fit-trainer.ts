// The trainer of built-in engines is our own Texel fit.

import { existsSync } from "node:fs";
import { whileBuilding } from "../../system/build-gate.js";
import { NoGain } from "../fit.js";
import { fitEngine, type FitRequest } from "../texel.js";
import type { Trainer } from "./trainer.js";

export function fitTrainer(settings: Omit<FitRequest, "out">): Trainer {
  return {
    kind: "fit",
    async train({ store, best, games, out, run, onRun }) {
      if (existsSync(out)) return;
      const request = { ...settings, out, run, onRun };
      try {
        // Like a build, a fit may use every core, so it does not overlap a lab's timed games.
        await whileBuilding(() => fitEngine(store, best, games, request), settings.signal);
      } catch (error) {
        if (!(error instanceof NoGain)) throw error;
      }
    },
  };
}
