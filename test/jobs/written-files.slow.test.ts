// A job writes a file and stores its step at different moments, and may be killed between them.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { define } from "../support/engines.js";
import { workspace } from "../support/workspace.js";
import { plan, ROUNDS, trainable } from "../tuning/mock-training.js";

const KILLER = new URL("../support/killed-at-rename.js", import.meta.url);
const QUICK = "--depth 1 --seed 1 --concurrency 1";
const TEST = "--sprt 0,100 --alpha 0.3 --beta 0.3 --nodes 100 --seed 1 --concurrency 1";
const SPOILED = { options: { centre: -25, edge: 20, isolated: 20, king: 120 } };
const selfPlay = (space) => space.succeed(`selfplay classic --games 300 ${QUICK}`);

/** The results follow the feature `man`. */
const FEATURES = Array.from({ length: 3000 }, (_, group) => {
  const man = group % 2 === 0 ? 1 : -1;
  return `${Number(man > 0 === group % 7 > 0)} ${group} man:${man}`;
}).join("\n");

const JOBS = {
  "a fit": {
    furnish: selfPlay,
    command: `tune texel pattern --epochs 2 --verify --pairs 2 ${QUICK}`,
    moments: ["before pattern-tuned.toml", "after pattern-tuned.toml"],
  },
  "a fit of features": {
    furnish: (space) => trainable(space).write("features.txt", FEATURES),
    command: "tune texel mine --features features.txt --epochs 2 --out w.txt.gz --concurrency 1",
    moments: ["after w.txt.gz", "before mine-tuned.toml", "after mine-tuned.toml"],
  },
  "an SPSA tuning": {
    furnish: (space) => space.write("p.toml", "[params.centre]\nstart = 0\nmin = -40\nmax = 40"),
    command: `tune spsa classic --params p.toml --pairs 4 ${QUICK}`,
    moments: ["before classic-tuned.toml", "after classic-tuned.toml"],
  },
  "a training": {
    furnish: (space) => define(space, "spoiled", SPOILED),
    command: `tune rounds spoiled --name r --rounds 1 --games 300 --epochs 10 --elo-pairs 0 ${TEST}`,
    moments: ["before r-1.toml", "after r-1.toml"],
  },
  "a training by a command": {
    furnish: (space) => plan(trainable(space), "2"),
    command: `${ROUNDS} --rounds 1`,
    moments: ["after weights.bin", "after r-1.toml"],
  },
};

async function killed({ furnish, command }, moment) {
  const space = workspace();
  await furnish(space);
  const env = { NODE_OPTIONS: `--import ${KILLER.href}`, KILL_AT: moment };
  const { status, stderr } = await space.run(command, { env });
  return { space, status, stderr };
}

function outcomeIn(space) {
  const runs = space.query("SELECT id, status FROM runs ORDER BY id");
  return {
    runs: runs.map(({ id, status }) => [status, space.countedGames(id)]),
    epochs: space.query("SELECT run, step FROM steps ORDER BY run, step"),
    jobs: space.query("SELECT state FROM jobs"),
    engines: readdirSync(space.path("engines")).filter((name) => name.endsWith(".toml")),
  };
}

test.for(Object.entries(JOBS))(
  "%s that is killed as it writes a file resumes to the same result",
  async ([, job]) => {
    const whole = await killed(job, "after nothing");
    expect(whole.status, whole.stderr).toBe(0);
    for (const moment of job.moments) {
      const { space, status } = await killed(job, moment);
      expect(status, moment).not.toBe(0);
      await space.succeed("resume");
      expect(outcomeIn(space), moment).toEqual(outcomeIn(whole.space));
    }
  },
);

test("a resumed fit does not take another file for its own", async () => {
  const { space } = await killed(JOBS["a fit"], "after pattern-tuned.toml");
  const weights = space.path("engines/pattern-tuned/weights.bin");
  const fitted = readFileSync(weights);
  define(space, "pattern-tuned", { options: { centre: 3 } });
  expect(await space.refusal("resume")).toContain("pattern-tuned.toml exists; move it");

  for (const name of ["pattern-tuned", "pattern-tuned.toml"])
    rmSync(space.path(`engines/${name}`), { recursive: true });
  await space.succeed("resume");
  expect(readFileSync(weights).equals(fitted)).toBe(true);
});
