// Measures everything in docs/methods/benchmarks.md. Run it with nothing else running.
//
//   npm run benchmark -- [PART...] [--baseline FOLDER] [--pieces 5]
//     [--scan FILE] [--moby FILE] [--moby-perft FILE] [--chromium FILE]

import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { archives, memory, millionGames } from "./benchmark/archives.js";
import { inBrowser } from "./benchmark/browser.js";
import { tables } from "./benchmark/endgames.js";
import { explain } from "./benchmark/explain.js";
import { finding } from "./benchmark/finding.js";
import { efficiency, games, hub, startUp } from "./benchmark/games.js";
import { perft, search, threads } from "./benchmark/kernel.js";
import { lab } from "./benchmark/lab.js";
import { coordinator, worker } from "./benchmark/queue.js";
import { field, ratings, swiss } from "./benchmark/scaling.js";
import { positions } from "./benchmark/training-data.js";
import { fitting } from "./benchmark/tuning.js";
import { web } from "./benchmark/web.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    baseline: { type: "string" },
    scan: { type: "string" },
    moby: { type: "string" },
    "moby-perft": { type: "string" },
    chromium: { type: "string", default: "/usr/bin/chromium" },
    pieces: { type: "string", default: "4" },
  },
});

const baseline =
  values.baseline === undefined
    ? undefined
    : { name: "baseline", main: resolve(values.baseline, "dist/cli/main.js") };
if (baseline !== undefined && !existsSync(baseline.main)) {
  console.error(`--baseline needs a built checkout, and there is no ${baseline.main}`);
  process.exit(2);
}

/** In this order, because the later ones work on ever more of the same stored games. */
const PARTS: Record<string, () => Promise<void>> = {
  perft: () => perft(baseline, values["moby-perft"]),
  search: () => search(baseline, values.scan, values.moby),
  threads,
  browser: () => inBrowser(values.chromium),
  start: startUp,
  games: () => games(baseline),
  efficiency,
  hub: () => hub(baseline),
  field,
  swiss,
  ratings,
  tables: () => tables(values.pieces),
  worker,
  memory,
  coordinator,
  archives: () => archives(baseline),
  positions: () => positions(baseline),
  finding,
  explain,
  million: millionGames,
  web,
  lab,
  fitting,
};

const unknown = positionals.find((name) => !(name in PARTS));
if (unknown !== undefined) {
  console.error(`there is no part "${unknown}"; the parts are ${Object.keys(PARTS).join(", ")}`);
  process.exit(2);
}

console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`);
for (const [name, measure] of Object.entries(PARTS)) {
  if (positionals.length === 0 || positionals.includes(name)) await measure();
}
