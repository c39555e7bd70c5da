// Measures each level of the ladder against the level below it, and writes the table of ratings.
// Level 1 is the anchor at 0. The matches use the same book as `rate`, and no adjudication.
// They have fixed seeds and node limits, so every machine gets the same table.
//
//   npm run measure:ladder -- [--db FILE] [--out FILE] [--concurrency N] [--top LEVEL]
//
// The cheapest games are played first, and the table is rewritten after every match. Run the same
// command again to continue.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import {
  LADDER_BOOK,
  LADDER_LEVELS,
  LADDER_RATINGS_FILE,
  ladderLevel,
  type RatedLevel,
} from "../src/engines/ladder.js";
import type { PairingReport, Report } from "../src/results/report.js";
import { damarena, writeRows } from "./ladder/command.js";

const FIRST_PAIRS = 125;
/** The games of the higher levels take longer, so their matches are shorter. */
const MATCH_LENGTHS = [
  { belowNodes: 2000, pairs: 4000 },
  { belowNodes: 5000, pairs: 2000 },
  { belowNodes: 10_000, pairs: 1000 },
  { belowNodes: 100_000, pairs: 500 },
];
/** A move with fewer nodes than this costs about as much, because of the referee and the database. */
const OVERHEAD_NODES = 200;

const { values } = parseArgs({
  options: {
    db: { type: "string", default: "results/ladder.sqlite" },
    out: { type: "string", default: LADDER_RATINGS_FILE },
    concurrency: { type: "string" },
    top: { type: "string", default: String(LADDER_LEVELS) },
  },
});
const db = resolve(values.db);
const session = ["--db", db, ...(values.concurrency ? ["--concurrency", values.concurrency] : [])];
const levels = Array.from({ length: Number(values.top) - 1 }, (_, index) => index + 2);

const runName = (level: number): string => `ladder-${level}`;

/** Returns the growing lengths of a level's match, each with its cost in nodes. */
function stagesOf(level: number): { level: number; pairs: number; cost: number }[] {
  const nodes = ladderLevel(level).player.definition.limit?.nodes ?? 0;
  const last = MATCH_LENGTHS.find(({ belowNodes }) => nodes < belowNodes)?.pairs ?? FIRST_PAIRS;
  const lengths = [];
  for (let pairs = FIRST_PAIRS; pairs < last; pairs *= 2) lengths.push(pairs);
  return [...lengths, last].map((pairs) => ({
    level,
    pairs,
    cost: pairs * (nodes + OVERHEAD_NODES),
  }));
}

function pairsIn({ pairings: [pairing] }: Report): number {
  return (pairing?.pentanomial ?? []).reduce((a, b) => a + b, pairing?.replays ?? 0);
}

function storedReports(): Map<number, Report> {
  const { runs } = existsSync(db)
    ? damarena<{ runs: { name: string | null }[] }>("runs", "--db", db)
    : { runs: [] };
  return new Map(
    levels
      .filter((level) => runs.some(({ name }) => name === runName(level)))
      .map((level) => [level, damarena<Report>("report", runName(level), "--db", db)]),
  );
}

function play(level: number, pairs: number, stored: Report | undefined): Report {
  if (stored === undefined) {
    const engines = [level, level - 1].map((each) => `ladder:level=${each}`);
    const settings = [
      "--name",
      runName(level),
      "--book",
      LADDER_BOOK,
      "--seed",
      level,
      "--pairs",
      pairs,
    ];
    return damarena("match", ...engines, ...settings, ...session);
  }
  const finished =
    stored.status === "finished" ? stored : damarena<Report>("resume", runName(level), ...session);
  if (pairsIn(finished) >= pairs) return finished;
  return damarena("resume", runName(level), "--pairs", pairs, ...session);
}

/** Returns the match's result, after checking that it was played by today's levels. */
function pairingOf(level: number, { players, pairings }: Report): PairingReport | undefined {
  for (const [seat, { name, identity }] of players.entries()) {
    if (identity !== ladderLevel(level - seat).player.identity)
      throw new Error(`${name} in ${db} is not today's level ${level - seat}`);
  }
  return pairings[0];
}

/** Adds up the differences between neighbours, until a level has no reliable result. */
function tableOf(reports: ReadonlyMap<number, Report>): RatedLevel[] {
  const { identity } = ladderLevel(1).player;
  const table: RatedLevel[] = [{ level: 1, identity, rating: 0, margin: 0, pentanomial: null }];
  let [rating, margin] = [0, 0];
  for (const level of levels) {
    const report = reports.get(level);
    const pairing = report && pairingOf(level, report);
    if (pairing?.reliable !== true) break;
    const { elo, eloLow, eloHigh, pentanomial } = pairing;
    if (elo === null || eloLow === null || eloHigh === null) break;
    rating += elo;
    margin = Math.hypot(margin, (eloHigh - eloLow) / 2);
    table.push({
      level,
      identity: ladderLevel(level).player.identity,
      rating: Math.round(rating),
      margin: Math.round(margin),
      pentanomial,
    });
  }
  return table;
}

const reports = storedReports();
for (const { level, pairs } of levels.flatMap(stagesOf).toSorted((a, b) => a.cost - b.cost)) {
  const stored = reports.get(level);
  if (stored !== undefined && pairsIn(stored) >= pairs) continue;
  reports.set(level, play(level, pairs, stored));
  writeRows(values.out, tableOf(reports));
}
writeRows(values.out, tableOf(reports));
console.table(tableOf(reports), ["level", "rating", "margin"]);
