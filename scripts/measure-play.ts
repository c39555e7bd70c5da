// Rates each engine of the Play page at each level with `damarena rate`, and writes the table that
// the page shows. Run it again after the ladder's ratings, a shipped engine or a level has changed.
//
//   npm run measure:play -- [--db FILE] [--concurrency N] [--top LEVEL] [--engine NAME]
//
// The same command continues an interrupted measurement. The two highest levels have time limits, so
// they need an idle machine, and take hours.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { SHIPPED_ENGINES } from "../src/engines/definitions/engine-file.js";
import { shippedEngine } from "../src/engines/definitions/resolve.js";
import { settingsOf } from "../src/engines/limit.js";
import { isBuiltin } from "../src/engines/player.js";
import type { LadderRating } from "../src/results/job-results.js";
import { LEVELS, levelVersion, PLAY_RATINGS_FILE, playRatings } from "../src/web/play-levels.js";
import { damarena, writeRows } from "./ladder/command.js";

const { values } = parseArgs({
  options: {
    db: { type: "string", default: "results/play-levels.sqlite" },
    concurrency: { type: "string" },
    top: { type: "string", default: String(LEVELS.length) },
    engine: { type: "string" },
  },
});
const session = [
  "--db",
  resolve(values.db),
  ...(values.concurrency ? ["--concurrency", values.concurrency] : []),
];
const names = SHIPPED_ENGINES.filter((name) => name === (values.engine ?? name));

for (const [index, { limit }] of LEVELS.slice(0, Number(values.top)).entries()) {
  for (const name of names) {
    const { player } = shippedEngine(name);
    const level = index + 1;
    const version = levelVersion(player, level);
    // The version is in the name, so that a changed engine does not continue an earlier rating.
    const engine = isBuiltin(player.definition)
      ? `scripts/ladder/play-level.ts:engine=${name},level=${level},name=${name}-${version}`
      : name;
    const limits = Object.entries(settingsOf(limit)).flatMap(([key, value]) => [`--${key}`, value]);
    const wanted =
      limit.moveMs === undefined ? ["--margin", 30] : ["--margin", 80, "--time-margin", 5];
    const { status, rating, margin, bound, games } = damarena<LadderRating>(
      "rate",
      engine,
      ...limits,
      ...wanted,
      "--seed",
      1,
      ...session,
    );
    const others = playRatings().filter((row) => row.engine !== name || row.level !== level);
    const rows = [
      ...others,
      { engine: name, level, version, status, rating, margin, bound, games },
    ];
    writeRows(
      PLAY_RATINGS_FILE,
      rows.toSorted((a, b) => a.engine.localeCompare(b.engine) || a.level - b.level),
    );
  }
}
console.table(playRatings(), ["engine", "level", "status", "rating", "margin", "bound", "games"]);
