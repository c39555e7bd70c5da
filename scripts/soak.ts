// Injects faults into running jobs, and checks after each that nothing is lost, doubled or changed.
// The seed decides the games and the faults, but where each one lands also depends on the machine.
//
//   npm run soak -- [JOB...] [--faults 200] [--seed N]

import { randomInt } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { MAX_SEED } from "../src/openings/seeds.js";
import { messageOf } from "../src/system/errors.js";
import { PYTHON } from "../test/support/numpy.js";
import { FaultPicker } from "./soak/fault-picker.js";
import { JOBS, type Job } from "./soak/jobs.js";
import { REDIS } from "./soak/queue.js";
import type { State } from "./soak/state.js";
import { brokenTrial, unbrokenTrial } from "./soak/trial.js";

const FAULTS_A_TRIAL = 10;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { faults: { type: "string", default: "200" }, seed: { type: "string" } },
});
const wanted = Number(values.faults);
const seed = Number(values.seed ?? randomInt(MAX_SEED));
const names = JOBS.map(({ name }) => name);
const wellFormed = Number.isInteger(wanted) && wanted > 0 && Number.isInteger(seed);
if (!wellFormed || positionals.some((name) => !names.includes(name))) {
  console.error(`usage: npm run soak -- [${names.join("|")}...] [--faults N] [--seed N]`);
  process.exit(2);
}

function lackOf({ needs }: Job): string | undefined {
  if (needs === "queue" && REDIS === undefined) return "redis-server or valkey-server on the PATH";
  if (needs === "trainer" && PYTHON === undefined) return "Python with NumPy";
  return undefined;
}

const jobs = JOBS.filter((job) => {
  if (positionals.length > 0) return positionals.includes(job.name);
  const lack = lackOf(job);
  if (lack !== undefined) console.log(`Skipping ${job.name}, which needs ${lack}.`);
  return lack === undefined;
});

async function soak(root: string): Promise<void> {
  const picker = new FaultPicker(seed);
  const unbroken = new Map<Job, State>();
  const share = Math.min(FAULTS_A_TRIAL, Math.ceil(wanted / jobs.length));
  let [trials, games] = [0, 0];
  while (picker.total < wanted) {
    for (const job of jobs) {
      if (picker.total === wanted) break;
      const expected = unbroken.get(job) ?? (await unbrokenTrial(job, join(root, job.name), seed));
      unbroken.set(job, expected);
      const folder = join(root, `${job.name}-${++trials}`);
      const faults = Math.min(share, wanted - picker.total);
      const injected = await brokenTrial({ job, folder, seed, expected, picker, faults });
      games += expected.games.size;
      console.log(`${job.name}: ${injected.join(", ")}`);
      rmSync(folder, { recursive: true });
    }
  }
  const seconds = (performance.now() / 1000).toFixed(0);
  console.log(`\n${picker.total} faults in ${trials} jobs of ${games} games in all, ${seconds} s`);
  for (const [name, count] of picker.counts) console.log(`${String(count).padStart(5)}  ${name}`);
  console.log("Nothing was lost, doubled or changed.");
}

console.log(`Seed ${seed}`);
const root = mkdtempSync(join(tmpdir(), "damarena-soak-"));
try {
  await soak(root);
  rmSync(root, { recursive: true });
} catch (error) {
  console.error(`\n${messageOf(error)}\n\nThe seed was ${seed}, and the files are in ${root}.`);
  process.exitCode = 1;
}
