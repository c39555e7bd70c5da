import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { trainingReport } from "../../src/results/training-report.js";
import { jobsWhere } from "../../src/store/jobs.js";
import { withStore } from "../../src/store/store.js";
import { define, scriptedHub, strays } from "../support/engines.js";
import { downgrade } from "../support/old-format.js";
import { redisServer } from "../support/redis.js";
import { skipOnWindows } from "../support/system.js";
import { ROOT, until, workspace } from "../support/workspace.js";
import { COMMAND, plan, ROUNDS, TABLE, trainable, trainerCalls } from "./mock-training.js";

const ONE = `${ROUNDS} --rounds 1`;

const jobsIn = (space) =>
  withStore(space.db, "read", (store) =>
    jobsWhere(store, "kind = 'rounds'").map(({ id }) => trainingReport(store, id)),
  );
const filesIn = (space, folder) => readdirSync(space.path(folder)).toSorted();
const namesIn = ({ first, second }) => `${first} ${second}`;

test("each round trains the best weights so far, and only what passes is promoted", async () => {
  const word = "a b; $HOME %PATH% {x}";
  const space = trainable(workspace(), { command: [...COMMAND, word] });
  plan(space, "2", "0", "2");
  const job = await space.json(`${ROUNDS} --rounds 3`);
  const [first, second] = job.rounds;

  expect(job).toMatchObject({
    trainer: "command",
    status: "finished",
    best: join("engines", "r-1.toml"),
    rounds: [
      { verdict: "passed", promoted: true, games: 20, stage: "done" },
      { verdict: "failed", promoted: false, file: join("engines", "r-2.toml") },
      { verdict: "no-gain", file: null, verification: null, againstFirst: null },
    ],
  });
  expect(trainerCalls(space)).toMatchObject([
    { round: "1", previous: "", word, head: "group,ply,fen,result,score,move" },
    { round: "2", previous: "2" },
    { round: "3", previous: "2" },
  ]);
  expect(first.losses).toEqual([
    { step: 1, training: 0.5, validation: null },
    { step: 2, training: 0.25, validation: 0.375 },
  ]);
  expect(filesIn(space, "engines/r-2")).toEqual(["trainer.log", "weights.bin"]);
  expect(space.read("engines/r-2/trainer.log")).toBe("loss 0.5\nloss 0.25 validation 0.375\n");

  // Round 2 loses to round 1, and plays exactly as the first engine does.
  expect(namesIn(second.verification.match.pairings[0])).toBe("r-2 r-1");
  expect([first, second].map((round) => namesIn(round.againstFirst))).toEqual([
    "r-1 mine",
    "r-2 mine",
  ]);
  expect(first.againstFirst.wins).toBeGreaterThan(6);
  expect(second.againstFirst).toMatchObject({ pentanomial: [0, 0, 6, 0, 0], sprt: null });
  expect(space.query("SELECT name FROM runs WHERE id <= 3 ORDER BY id")).toEqual(
    ["r-1-games", "r-1-elo", "r-1-test"].map((name) => ({ name })),
  );
  expect(readFileSync(space.db, "latin1")).not.toContain("train.mjs");

  const games = space.storedGames();
  expect(await space.json(`${ROUNDS} --rounds 3`)).toEqual(job);
  for (const old of ["r-2", "r-2.toml"]) rmSync(space.path(`engines/${old}`), { recursive: true });
  await space.succeed("runs delete r-1-games");
  expect((await space.json(`${ROUNDS} --rounds 3`)).best).toBe(job.best);
  expect([space.storedGames(), trainerCalls(space).length]).toEqual([games - 20, 3]);

  // A trained engine has the table too, and can begin a job of its own.
  await space.succeed(ONE.replace("mine --name r", "r-1 --name s"));
  expect(trainerCalls(space)[3]).toMatchObject({ round: "1", previous: "2" });

  space.write("engines/r-1/weights.bin", "0");
  expect((await space.run(ONE)).stderr).toContain(
    "r-1.toml is no longer the engine that was tested",
  );
  expect(await space.refusal(ONE.replace("mine", "r-1"))).toContain("begun by another engine");
});

test("a round's own weights are tested, on no opening that the self-play has had", async () => {
  const space = trainable(workspace(), {}, { cwd: "../other" });
  // A job of the same name has left its weights in the folder where the engine looks first.
  space.write("other/r-1/weights.bin", "0");
  space.write("other/train.mjs", space.read("engines/train.mjs"));
  plan(space, "2");
  const job = await space.json(`${ONE} --book default --random-plies 0`);
  expect(job.rounds).toMatchObject([{ verdict: "passed" }]);
  const sizes = space.query("SELECT settings ->> '$.book.size' AS size FROM runs");
  const [{ size }] = sizes;
  // The twenty games are ten pairs, each with an opening of its own.
  expect(sizes).toEqual([{ size }, { size: size - 10 }, { size: size - 10 }]);
});

test("a group keeps its number when the oldest games leave the positions", async () => {
  const space = trainable(workspace(), {}, { options: { weights: "start.txt" } });
  space.write("engines/start.txt", "1");
  plan(space, "1", "1", "1", "1");
  await space.succeed(`${ROUNDS.replace("--games 20", "--pairs 1")} --rounds 4`);
  // Each game of self-play has random plies of its own, so a pair makes two groups.
  expect(trainerCalls(space).map(({ groups }) => groups)).toEqual([
    "1,2",
    "1,2,3,4",
    "1,2,3,4,5,6",
    "3,4,5,6,7,8",
  ]);
});

test("a trainer's trouble stops the job with its output, and nothing finished is done again", async () => {
  const space = trainable(workspace(), { format: "npy" });
  const troubles = [
    [{ write: "2", status: 3, say: "out of memory" }, "it exited with status 3"],
    [{ say: "nothing to do" }, "it wrote nothing to {out}"],
    [{ write: "", say: "disk full" }, "it left {out} empty"],
    [{ write: "2", ending: ".npy", say: "saved" }, 'it wrote "weights.bin.npy", not {out}'],
    [{ write: "garbage", say: "done" }, "not a file of weights"],
    [{ write: "crash", say: "done" }, 'which is refused: engine "mine": it exited with status 3'],
  ];
  const kept = [];
  for (const [deed, complaint] of troubles) {
    plan(space, deed);
    const { status, stderr } = await space.run(ONE);
    expect([status, stderr]).toEqual([1, expect.stringContaining(complaint)]);
    expect(stderr).toContain(`\n  ${deed.say}\n`);
    expect(existsSync(space.path("engines/r-1.toml"))).toBe(false);
    if (deed.write === "2")
      kept.push(space.read(`engines/r-1/unfinished/weights.bin${deed.ending ?? ""}`));
    expect(space.storedGames()).toBe(20);
    expect(await jobsIn(space)).toMatchObject([
      {
        status: "failed",
        error: expect.stringContaining(complaint),
        best: join("engines", "mine.toml"),
        rounds: [{ stage: "training", output: expect.stringContaining(deed.say) }],
      },
    ]);
  }
  expect(kept).toEqual(["2", "2"]);

  plan(space, "2");
  expect(await space.json(ONE)).toMatchObject({ error: null, rounds: [{ promoted: true }] });
  const calls = trainerCalls(space);
  expect(calls).toHaveLength(troubles.length + 1);
  expect(new Set(calls.map(({ mtimeMs }) => mtimeMs)).size).toBe(1);
  expect(calls[0].head).toMatch(/^\x93NUMPY/);
  expect(space.read("engines/r-1/earlier-weights.bin")).toBe("crash");
});

test("resume continues a job from any folder, with the trainer that its definition has by then", async () => {
  const space = trainable(workspace());
  plan(space, "2", { status: 3 });
  expect((await space.run(`${ROUNDS} --rounds 2`)).status).toBe(1);
  trainable(space, { command: [...COMMAND, "fixed"] });
  plan(space, "2", "0");
  const job = await workspace().json(["resume", "--db", space.db]);
  expect(job).toMatchObject({
    status: "finished",
    rounds: [
      { verdict: "passed" },
      { verdict: "failed", games: 20, againstFirst: { draws: expect.any(Number) } },
    ],
  });
  expect(trainerCalls(space).at(-1)).toMatchObject({ round: "2", previous: "2", word: "fixed" });
  expect(space.read("engines/r-2/weights.bin")).toBe("0");
});

test("a trainer that hangs is ended at its time limit, and so is an engine that its weights hang", async () => {
  const space = trainable(workspace(), { timeout: 2 });
  plan(space, { write: "2", hang: true });
  expect((await space.run(ONE)).stderr).toContain("it did not finish within 2 s");
  expect(strays(space)).toEqual([]);

  trainable(space);
  plan(space, "hang");
  expect((await space.run(`${ONE} --hang-timeout 0.2`)).stderr).toMatch(/refused: .*gave no move/);
});

test("weights that forfeit their test are not promoted", async () => {
  const space = trainable(workspace());
  plan(space, "late crash");
  const command = `${ONE} --elo-pairs 0 --max-fault-rate`;
  expect((await space.run(`${command} 0`)).stderr).toMatch(/r-1-test: .*forfeited/);
  expect(await space.json(`${command} 100`)).toMatchObject({
    best: join("engines", "mine.toml"),
    rounds: [{ promoted: false, stage: "done", againstFirst: null }],
  });
});

test.for([
  ["stop", {}],
  ["warn", { init: "no book" }],
])(
  "with setupErrors = %s, a Hub engine refuses weights by a new error",
  async ([setupErrors, usual]) => {
    const space = workspace();
    const errors = { ...usual, "set-param name=weights": "wrong size" };
    const training = {
      ...TABLE,
      command: [process.execPath, "-e", "fs.writeFileSync(process.argv[1], '1')", "{out}"],
    };
    scriptedHub(space, { errors }, { setupErrors, training });
    const { stderr } = await space.run(ONE.replace("--games 20", "--games 2"));
    expect(stderr).toMatch(/refused: .*it reported the error "wrong size"\n/);
  },
);

test.for(["SIGKILL", "SIGINT"])(
  "after %s the trainer is gone, and the job carries on",
  async (signal, context) => {
    skipOnWindows(context, "signals");
    const space = trainable(workspace());
    plan(space, "2", { write: "half", hang: true, say: "working" });
    const command = `${ROUNDS} --rounds 2`;
    const { child, done } = space.start(command);
    await until(
      async () =>
        trainerCalls(space).length === 2 && (await jobsIn(space))[0].rounds[1].losses.length > 0,
    );
    expect(await space.refusal(command)).toContain("job 1 is being run by another process");
    child.kill(signal);
    await done;
    await until(() => strays(space).length === 0);
    expect(await jobsIn(space)).toMatchObject([{ status: "interrupted" }]);

    const before = space.query("SELECT * FROM games");
    plan(space, "2", "0");
    expect((await space.json(command)).rounds.map(({ verdict }) => verdict)).toEqual([
      "passed",
      "failed",
    ]);
    expect(space.query("SELECT * FROM games WHERE run <= 4")).toEqual(before);
    expect(trainerCalls(space).map(({ round }) => round)).toEqual(["1", "2", "2"]);
    expect(filesIn(space, "engines/r-2")).toEqual([
      "earlier-trainer.log",
      "trainer.log",
      "weights.bin",
    ]);
  },
);

test("a table that cannot work is refused before any game, and the table is no part of the identity", async () => {
  const space = workspace();
  const identity = async () => (await space.json("engine list mine")).engines[0].identity;
  for (const [changes, complaint, settings] of [
    [null, "give its command, format and option in a [training] table"],
    [{ command: ["no-such-trainer"] }, 'training: command: cannot start "no-such-trainer"'],
    [{ command: ["./train {out}"] }, "put its arguments in items of their own"],
    [{ command: "python3 train.py" }, "training: command: expected a list"],
    [{ command: [] }, "training: command: expected a program"],
    [{ command: [...COMMAND.slice(0, 3), "{output}"] }, "training: command: it needs {out}"],
    [{ file: "positions.npy" }, "training: file: expected a name unlike"],
    [{ format: "npz" }, 'training: format: unknown format "npz"; did you mean "npy"?'],
    [
      { option: "weight" },
      'training: option: unknown text option "weight"; did you mean "weights"?',
    ],
    [{ file: "../net" }, "training: file: expected a plain name"],
    [{ timeout: 1e7 }, "training: timeout: expected at most 2073600 seconds"],
    [{}, "must be part of the engine's identity", { unhashed: ["weights"] }],
  ]) {
    expect(await trainable(space, changes, settings).refusal(ONE)).toContain(complaint);
  }
  expect([space.storedGames(), await jobsIn(space)]).toEqual([0, []]);

  trainable(space);
  const withTable = await identity();
  trainable(space, null);
  expect(await identity()).toBe(withTable);
});

test("a folder whose path would not reach a Hub engine is refused before any game", async (context) => {
  skipOnWindows(context, "quotes in names");
  const space = workspace();
  const engine = scriptedHub(space, {}, { training: TABLE });
  const { status, stderr } = await space.start(["tune", "rounds", engine, "--games", "2"], {
    prefix: `mkdir 'a"b' && cd 'a"b'`,
  }).done;
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot hold the quote")]);
});

test("a job is merged with its runs, and goes with the last of them", async () => {
  const space = trainable(workspace());
  plan(space, "2", "0");
  await space.succeed(ONE);
  await space.succeed("db backup other.db");
  const ahead = await space.json(`${ROUNDS} --rounds 2 --db other.db`);
  await space.succeed("match random material --pairs 1 --nodes 1");
  for (let again = 0; again < 2; again++) await space.succeed("db merge other.db");

  const jobs = await jobsIn(space);
  expect(jobs).toMatchObject([{ name: "r", status: "finished", plannedRounds: 2 }]);
  expect(jobs[0].rounds[1]).toMatchObject({
    runs: { games: 5, elo: 6, test: 7 },
    verdict: "failed",
    losses: ahead.rounds[1].losses,
  });
  await space.succeed("runs delete 1 2 3 5 6 7");
  expect(await jobsIn(space)).toEqual([]);
});

test("on a queue the weights go to workers whose own definition has the table, and no command does", async (context) => {
  const server = await redisServer(context);
  const [space, local] = [trainable(workspace()), trainable(workspace())];
  const without = trainable(workspace(), null);
  const able = trainable(workspace(), { command: ["never-run"] });
  for (const each of [space, local]) plan(each, "2", "0");
  const startWorker = (machine, name) =>
    machine.start(`worker --queue ${server.url} --name ${name} --concurrency 1 --time-factor 1`, {
      env: { DAMARENA_CACHE: machine.path("cache") },
    });

  startWorker(without, "without");
  const { output, done } = space.start(`${ROUNDS} --rounds 2 --queue ${server.url}`);
  await until(() => output.stderr.includes("the same [training] table"));
  expect(space.storedGames()).toBe(20);
  startWorker(able, "able");
  expect((await done).status, output.stderr).toBe(0);

  await local.succeed(`${ROUNDS} --rounds 2`);
  for (const run of [1, 2, 3, 4, 5, 6])
    expect(space.countedGames(run)).toEqual(local.countedGames(run));
  expect(space.query("SELECT DISTINCT worker FROM games WHERE run > 1")).toEqual([
    { worker: "able" },
  ]);
  const cached = filesIn(able, "cache/weights").map((hash) =>
    able.read(`cache/weights/${hash}/weights.bin`),
  );
  expect(cached.toSorted()).toEqual(["0", "2"]);
  expect([existsSync(without.path("cache/weights")), trainerCalls(without)]).toEqual([false, []]);
});

test("a job of release 0.1.0, which has only runs and files, carries on with its own kernel", async () => {
  const space = workspace();
  const kernel = join(ROOT, "test/data/formats/0.1.0/engines/frozen/kernel.wasm.gz");
  space.write("engines/old.wasm", gunzipSync(readFileSync(kernel)));
  define(space, "spoiled", {
    kernel: "old.wasm",
    options: { centre: -25, edge: 20, isolated: 20, king: 120 },
  });
  const command =
    "tune rounds spoiled --games 600 --nodes 100 --sprt 0,40 --epochs 10 --seed 1 --name r";
  const {
    rounds: [round],
  } = await space.json(`${command} --rounds 1 --elo-pairs 0`);
  expect([round.promoted, round.losses.length > 1]).toEqual([true, true]);

  // As after an upgrade, the files mean today's kernel, and the database has the older format.
  for (const file of ["engines/spoiled.toml", "engines/r-1.toml"])
    space.write(file, space.read(file).replace(/^kernel = .*\n/m, ""));
  downgrade(space);
  expect(await jobsIn(space)).toMatchObject([
    { status: "finished", best: round.file, rounds: [{ verdict: "passed" }] },
  ]);
  expect(space.query("PRAGMA user_version")).toEqual([{ user_version: 1 }]);

  const games = space.storedGames();
  expect((await space.json(`${command} --rounds 1 --elo-pairs 5`)).rounds).toEqual([
    {
      ...round,
      runs: { games: 1, fit: 2, test: 3, elo: 4 },
      againstFirst: expect.objectContaining({ second: "spoiled" }),
    },
  ]);
  expect(space.storedGames()).toBe(games + 10);
});
