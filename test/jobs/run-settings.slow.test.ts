// A bisection and a training pass each run setting on to their runs, or say that they do not.
// test/settings shows that a run obeys what it has stored.

import { existsSync, readdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { runJob } from "../../src/index.js";
import { flagName } from "../../src/input/flag.js";
import { RUN_SETTINGS } from "../../src/run/run-settings.js";
import { defineFromGit, gitHub } from "../support/lab.js";
import { redisServer } from "../support/redis.js";
import { workspace } from "../support/workspace.js";
import { plan, trainable } from "../tuning/mock-training.js";

/** By setting: its value, and what every run must then have stored. */
const IN_EVERY_RUN = {
  depth: ["1", { limit: { depth: 1 } }],
  nodes: ["40", { limit: { nodes: 40 } }],
  timeMargin: ["9", { timeMarginMs: 9000 }],
  hangTimeout: ["70", { hangMs: 70_000 }],
  resign: ["moves=9", { adjudication: { resign: { moves: 9 } } }],
  draw: ["moves=20", { adjudication: { draw: { moves: 20 } } }],
  maxMoves: ["90", { adjudication: { maxMoves: 90 } }],
  order: ["sequential", { book: { order: "sequential" } }],
  concurrency: ["1", { concurrency: 1, concurrencyGiven: true }],
  pin: ["", { pin: true }],
  startupTimeout: ["77", { startupMs: 77_000 }],
  maxFaultRate: ["7", { maxFaultRate: 7 }],
  note: ["why", { note: "why" }],
  name: ["job", { name: expect.stringMatching(/^job-/) }],
};

/** Settings that exclude each other are given to different jobs. */
const WITH_MOVETIME = {
  ...IN_EVERY_RUN,
  movetime: ["60", { limit: { moveMs: 60_000 } }],
  tablebase: ["2", { adjudication: { tablebase: 2 } }],
};
const WITH_CLOCK = {
  depth: IN_EVERY_RUN.depth,
  tc: ["600+1", { limit: { timeControl: { baseMs: 600_000 } } }],
  variant: ["killer", { variant: "killer" }],
};

const BOOK = "--book mac.pdn --encoding macintosh --book-plies 2";
const BOOK_SIZE = 16;
const SPRT = "--sprt 0,100 --model logistic --alpha 0.2 --beta 0.3";
const CHECKED_APART =
  "book encoding bookPlies seed log db queue pairs games sprt model alpha beta screen";

const COMMANDS = {
  bisect: "bisect mine --good v0 --loss 100 --confidence 60",
  rounds: `tune rounds mine --rounds 1 --games 20 --elo-pairs 2 ${SPRT}`,
};

function furnished(kind) {
  const space = workspace();
  if (kind === "rounds") plan(trainable(space), "2");
  else {
    const hub = gitHub(space);
    const [good] = ["classic:noise=5", "random"].map((engine) => hub.push("main", engine, engine));
    hub.git("tag", "v0", good);
    defineFromGit(space, "../dev");
  }
  // Mac OS Roman is not recognised, and its dash is a letter in the encodings that are. The third
  // ply doubles the number of openings.
  const lines = [31, 32, 33, 34].flatMap((white) =>
    [17, 18, 19, 20].flatMap((black) =>
      ["35-30", `${white + 5}-${white}`].map(
        (third) => `1. ${white}\xd0${white - 5} ${black}-${black + 5} 2. ${third} *\n`,
      ),
    ),
  );
  space.write("mac.pdn", Buffer.from(lines.join("\n"), "latin1"));
  return space;
}

const cacheOf = (space) => ({ env: { DAMARENA_CACHE: space.path("cache") } });

/** Runs the job, checks the `cases` in each of its runs, and returns the runs' settings. */
async function played(space, kind, cases, more) {
  const flags = Object.entries(cases).map(([key, [value]]) => `--${flagName(key)} ${value}`);
  const command = `${COMMANDS[kind]} ${flags.join(" ")} ${more} --db other.db`;
  const { status, stderr } = await space.run(command, cacheOf(space));
  expect(status, stderr).toBe(0);
  const runs = space
    .query("SELECT name, note, settings FROM runs ORDER BY id", space.path("other.db"))
    .map(({ settings, ...run }) => ({ ...run, ...JSON.parse(settings) }));
  expect(runs).not.toEqual([]);
  for (const [key, [, stored]] of Object.entries(cases))
    for (const run of runs) expect(run, key).toMatchObject(stored);
  expect(existsSync(space.db)).toBe(false);
  return runs;
}

test("every run setting is tried here", () => {
  const tried = [...Object.keys({ ...WITH_MOVETIME, ...WITH_CLOCK }), ...CHECKED_APART.split(" ")];
  expect(tried.toSorted()).toEqual(Object.keys(RUN_SETTINGS).toSorted());
});

test("a training gives the book and the length to its self-play, and the SPRT to its test", async () => {
  const space = furnished("rounds");
  const runs = await played(space, "rounds", WITH_MOVETIME, `${BOOK} --random-plies 3 --seed 1`);
  expect(runs).toMatchObject([
    { pairs: 10, randomPlies: 3, sprt: null, book: { name: "mac.pdn", size: BOOK_SIZE } },
    { pairs: 2, sprt: null },
    { sprt: { elo0: 0, elo1: 100, model: "logistic", alpha: 0.2, beta: 0.3 } },
  ]);
});

test("a bisection gives the book to its tests", async () => {
  const runs = await played(furnished("bisect"), "bisect", WITH_MOVETIME, BOOK);
  for (const { book } of runs) expect(book).toMatchObject({ name: "mac.pdn", size: BOOK_SIZE });
});

test.for(["bisect", "rounds"])("%s obeys its clock, variant, seed and log", async (kind) => {
  const space = furnished(kind);
  const seeds = [];
  for (const seed of [1, 1, 2]) {
    const [first] = await played(space, kind, WITH_CLOCK, `--seed ${seed} --log talk.log`);
    expect(space.read("talk.log")).not.toBe("");
    seeds.push(first.seed);
    for (const name of readdirSync(space.folder, { recursive: true, encoding: "utf8" }))
      if (/^(other\.db|talk\.log|engines.mine-round)/.test(name))
        rmSync(space.path(name), { recursive: true, force: true });
  }
  expect(seeds[1]).toBe(seeds[0]);
  expect(seeds[2]).not.toBe(seeds[0]);
});

test.for(["bisect", "rounds"])("%s has its games played by workers", async (kind, context) => {
  const queue = `--queue ${(await redisServer(context)).url}`;
  const space = furnished(kind);
  space.start(`worker ${queue} --concurrency 1 --time-factor 1`, cacheOf(space));
  const runs = await played(space, kind, { depth: IN_EVERY_RUN.depth }, queue);
  for (const index of runs.keys())
    expect((await space.json(`report ${index + 1} --db other.db`)).workers).toHaveLength(1);
});

test.for(["--pairs 5", "--games 6", ...SPRT.split(/ (?=--)/)])(
  "bisect refuses %s",
  async (flag) => {
    const refusal = await workspace().refusal(`${COMMANDS.bisect} ${flag}`);
    expect(refusal).toContain(flag.split(" ")[0]);
  },
);

test.for(["bisect", "rounds"])("%s refuses a screen", async (kind) => {
  const space = furnished(kind);
  const own = kind === "bisect" ? { good: "v0" } : {};
  const job = { ...own, engine: space.path("engines/mine.toml"), screen: true, db: space.db };
  await expect(runJob(kind, job)).rejects.toThrow("cannot be screened");
  expect(await space.refusal(`${COMMANDS[kind]} --screen`)).toContain("--screen");
});

test("the library refuses the bounds of a bisection's tests, and obeys their other settings", async () => {
  const space = furnished("bisect");
  const engine = space.path("engines/mine.toml");
  const job = { engine, good: "v0", loss: 100, confidence: 60, depth: 1, db: space.db };
  await expect(runJob("bisect", { ...job, sprt: "0,5" })).rejects.toThrow("follow from loss");
  await runJob("bisect", { ...job, games: 60, model: "logistic", alpha: 0.2, beta: 0.3 });
  expect(JSON.parse(space.query("SELECT settings FROM runs")[0].settings)).toMatchObject({
    pairs: 30,
    sprt: { elo0: -100, elo1: 0, model: "logistic", alpha: 0.2, beta: 0.3 },
  });
});

test("the library warns of the settings that have no effect on a training", async () => {
  const space = furnished("rounds");
  const stop = new AbortController();
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning) === 2 && stop.abort();
  const job = { engine: space.path("engines/mine.toml"), timeMargin: 1, epochs: 3, db: space.db };
  await runJob("rounds", { ...job, onWarning, signal: stop.signal }).catch(() => {});
  expect(warnings).toEqual([
    "--epochs has no effect on mine, which has its own trainer",
    "--time-margin has no effect without --tc or --movetime",
  ]);
});
