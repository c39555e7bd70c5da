// Measures what `--screen` saves and loses. The games of each change are played once, and then
// thousands of tests are simulated by drawing from them.
//
//   npm run measure:screen -- [--db FILE] [--untimed] [CHANGE...]
//
// The games take about four hours of one core. Run the same command again to continue.
// The last ten minutes time the games, and need an idle machine. `--untimed` stops before them.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { columns } from "../src/cli/text/table.js";
import { fixed, percent, signed } from "../src/results/wording/numbers.js";
import { defineSprt } from "../src/stats/sprt.js";
import { HELD_OUT_CHANGES, TUNING_CHANGES, type Change } from "./measure-screen/changes.js";
import {
  LOOSE_BETA,
  normalizedElo,
  reversed,
  simulate,
  streamOf,
  type Measured,
} from "./measure-screen/simulation.js";
import { pairsOf, priceOf } from "./measure-screen/stored-games.js";

const TESTS = [
  { elo0: 0, elo1: 5 },
  { elo0: 0, elo1: 10 },
  { elo0: 0, elo1: 20 },
  { elo0: -10, elo1: 0 },
].map(defineSprt);

const GROUPS: Readonly<Record<string, readonly Change[]>> = {
  tuning: TUNING_CHANGES,
  "held out": HELD_OUT_CHANGES,
  "held out, tiny": HELD_OUT_CHANGES.filter(({ engine }) => engine === "tiny"),
  "held out, neural": HELD_OUT_CHANGES.filter(({ engine }) => engine === "neural"),
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    db: { type: "string", default: "results/screen/games.sqlite" },
    untimed: { type: "boolean", default: false },
  },
});

const db = resolve(values.db);
const chosen = [...TUNING_CHANGES, ...HELD_OUT_CHANGES].filter(
  ({ name }) => positionals.length === 0 || positionals.includes(name),
);

const played = [];
for (const change of chosen) played.push({ change, pairs: await pairsOf(change, db) });
if (values.untimed) process.exit();

const results = new Map<Change, Measured>();
for (const { change, pairs } of played)
  results.set(change, { ...pairs, price: await priceOf(change, db) });

const changeRows = [...results].map(([{ name }, { whole, quick, price }]) => [
  name,
  signed(normalizedElo(whole)),
  signed(normalizedElo(quick)),
  fixed(price, 2),
]);
const changeHeading = ["Change", "Normalized Elo", "In quick games", "Time of a quick game"];
console.log(`${columns([changeHeading, ...changeRows], "lr").join("\n")}\n`);

const groups = Object.entries(GROUPS).filter(([, changes]) =>
  changes.some((change) => results.has(change)),
);
const streamRows = TESTS.flatMap((sprt) => {
  const simulated = new Map(
    [...results].map(([change, games]) => [
      change,
      [games, reversed(games)].map((each) => simulate(each, sprt)),
    ]),
  );
  return groups.map(([group, changes]) => {
    const stream = changes.flatMap((change) => simulated.get(change) ?? []);
    const { mix, screened, loose } = streamOf(stream, sprt);
    const figures = [screened, loose].flatMap(({ cost, falsePasses, lostGains }) => [
      fixed(cost, 2),
      percent(falsePasses, 1),
      percent(lostGains, 1),
    ]);
    return [`${sprt.elo0},${sprt.elo1}`, group, mix.join("/"), ...figures];
  });
});
const streamHeading = [
  "Bounds",
  "Changes",
  "Gains/neutral/losses",
  ...["--screen", `--beta ${LOOSE_BETA}`].flatMap((way) => [`Time, ${way}`, "False", "Lost"]),
];
console.log(columns([streamHeading, ...streamRows], "llr").join("\n"));
