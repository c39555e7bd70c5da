// Plays the full-limit games and the quick games of a change once, and reads their totals afterwards.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  listRuns,
  readReport,
  resumeRun,
  runMatch,
  type PairingReport,
  type Progress,
  type Report,
  type RunOptions,
  type ScreenReport,
} from "../../src/index.js";
import { packageFile } from "../../src/system/package.js";
import type { Change } from "./changes.js";
import type { Measured } from "./simulation.js";

const WHOLE_PAIRS = 2500;
const QUICK_PAIRS = 4000;
const TIMED_PAIRS = 100;

/** With these bounds a screen never decides, so it plays all the pairs that the run allows. */
const ENDLESS_TEST = { elo0: 0, elo1: 0.001 };

/** Compiles the example engine beside the database, and returns the path of its definition. */
function tinyBeside(db: string): string {
  const definition = join(dirname(db), "tiny.toml");
  if (existsSync(definition)) return definition;
  mkdirSync(dirname(db), { recursive: true });
  execFileSync("cc", ["-O2", "-o", join(dirname(db), "tiny"), packageFile("engines/tiny/tiny.c")]);
  writeFileSync(definition, 'protocol = "hub"\ncommand = "./tiny"\n');
  return definition;
}

/** Plays or continues the run `name` until it is complete. */
async function reportOf(
  match: RunOptions & { readonly name: string; readonly db: string },
  { engine, options, nodes }: Change,
  isComplete: (report: Report) => boolean,
): Promise<Report> {
  const { name, db } = match;
  const isStored = existsSync(db) && (await listRuns({ db })).some((run) => run.name === name);
  const stored = isStored ? await readReport({ db, run: name }) : undefined;
  if (stored !== undefined && isComplete(stored)) return stored;

  console.error(`Playing ${name}.`);
  const done = new AbortController();
  const session = {
    // The time of one thread is the CPU time, because only one engine searches at once.
    concurrency: 1,
    signal: done.signal,
    onProgress: ({ report }: Progress): void => {
      if (isComplete(report)) done.abort();
    },
  };
  const base = engine === "tiny" ? tinyBeside(db) : engine;
  const [first, second] = [`${base}:${options},name=new`, `${base}:name=base`];
  const report = await (isStored
    ? resumeRun({ db, run: name, ...session })
    : runMatch({ ...match, ...session, first, second, nodes, book: "early", seed: 1 }));
  if (!isComplete(report)) throw new Error(`${name} was stopped: ${report.error}`);
  return report;
}

const isFinished = ({ status }: Report): boolean => status === "finished";

function pairingIn({ run, pairings: [pairing] }: Report): PairingReport {
  if (pairing === undefined) throw new Error(`run ${run} has no pairing`);
  return pairing;
}

function screenIn(report: Report): ScreenReport {
  const { screen } = pairingIn(report);
  if (screen === null) throw new Error(`run ${report.run} has no screen`);
  return screen;
}

export async function pairsOf(change: Change, db: string): Promise<Omit<Measured, "price">> {
  const { name } = change;
  const whole = await reportOf({ name, db, pairs: WHOLE_PAIRS }, change, isFinished);
  const screened = await reportOf(
    { name: `${name}-screen`, db, pairs: QUICK_PAIRS, sprt: ENDLESS_TEST, screen: true },
    change,
    ({ screen }) => screen !== null && screen.verdict !== null,
  );
  const { pentanomial, identicalPairs } = pairingIn(whole);
  return { whole: { pentanomial, identicalPairs: identicalPairs ?? 0 }, quick: screenIn(screened) };
}

/** Returns the time of a quick game divided by that of a full-limit game, from one short run of both. */
export async function priceOf(change: Change, db: string): Promise<number> {
  const report = await reportOf(
    { name: `${change.name}-timing`, db, pairs: TIMED_PAIRS, sprt: ENDLESS_TEST, screen: true },
    change,
    isFinished,
  );
  const [{ seconds, games }, screen] = [report, screenIn(report)];
  return screen.seconds / screen.games / ((seconds - screen.seconds) / games);
}
