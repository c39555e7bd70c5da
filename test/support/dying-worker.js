// The real game worker, except that its thread dies on game 9: once, or with `always` every time.

import { existsSync, writeFileSync } from "node:fs";
import { workerData } from "piscina";
import playBatch from "../../dist/run/game-worker.js";

const { marker, always } = workerData.setup;

export default function playOrDie(batch) {
  if (batch.games.some(({ number }) => number === 9) && (always || !existsSync(marker))) {
    writeFileSync(marker, "");
    process.exit(1);
  }
  return playBatch(batch);
}
