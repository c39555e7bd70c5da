// Rates the engines of the Play page at each level with `damarena rate`, and writes the table that
// the page shows. It measures only the levels that play differently since they were last measured.
//
//   npm run measure:play -- [--db FILE] [--concurrency N] [--top LEVEL]
//
// The same command continues an interrupted measurement. No game is timed, so the machine may be busy.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { settingsOf } from "../src/engines/limit.js";
import type { LadderRating } from "../src/results/job-results.js";
import { packageFile } from "../src/system/package.js";
import { LEVELS, PLAY_RATINGS, type PlayRating } from "../src/web/play-levels.js";
import { damarena, writeRows } from "./ladder/command.js";
import { measuredLimit, RATED_ENGINES, signatureOf } from "./ladder/play-level.js";

const { values } = parseArgs({
  options: {
    db: { type: "string", default: "results/play-levels.sqlite" },
    concurrency: { type: "string" },
    top: { type: "string", default: String(LEVELS.length) },
  },
});
const session = [
  "--db",
  resolve(values.db),
  ...(values.concurrency ? ["--concurrency", values.concurrency] : []),
];

function measure(engine: string, level: number, signature: string): PlayRating {
  const limit = measuredLimit(level);
  const { status, rating, margin, bound, games } = damarena<LadderRating>(
    "rate",
    // The signature is in the name, so that a changed engine does not continue an earlier rating.
    `scripts/ladder/play-level.ts:engine=${engine},level=${level},name=${engine}-${signature}`,
    ...Object.entries(settingsOf(limit)).flatMap(([key, value]) => [`--${key}`, value]),
    // The games of the highest levels take a hundred times as long as the others.
    "--margin",
    limit.nodes === undefined ? 30 : 100,
    "--seed",
    1,
    ...session,
  );
  const found = status === "above" ? bound : rating;
  if (found === null) throw new Error(`${engine} at level ${level} has no rating: it is ${status}`);
  return { engine, level, signature, rating: found, margin, games };
}

let rows = PLAY_RATINGS;
for (let level = 1; level <= Number(values.top); level++) {
  for (const engine of RATED_ENGINES) {
    const signature = await signatureOf({ engine, level });
    const old = rows.find((row) => row.engine === engine && row.level === level);
    if (old?.signature === signature) continue;
    rows = [...rows.filter((row) => row !== old), measure(engine, level, signature)].toSorted(
      (a, b) => a.engine.localeCompare(b.engine) || a.level - b.level,
    );
    writeRows(packageFile("src/web/play-ratings.json"), rows);
  }
}
console.table(rows, ["engine", "level", "rating", "margin", "games"]);
