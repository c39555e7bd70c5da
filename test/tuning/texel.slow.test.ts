import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { seededRandom } from "../support/arbitrary.js";
import { localEngine } from "../support/local-engine.js";
import { ROOT, workspace } from "../support/workspace.js";

function syntheticFeatures(truth, lines = 60_000) {
  const random = seededRandom(19);
  return Array.from({ length: lines }, (_, group) => {
    const amounts = Object.keys(truth).map((name) => [name, Math.floor(5 * random()) - 2]);
    const logOdds = amounts.reduce((sum, [name, amount]) => sum + truth[name] * Number(amount), 0);
    return `${Number(random() < 1 / (1 + Math.exp(-logOdds)))} ${group} ${amounts.map((pair) => pair.join(":")).join(" ")}`;
  }).join("\r\n");
}

const weightsIn = (text) =>
  Object.fromEntries(
    text
      .trim()
      .split("\n")
      .map((line) => [line.split(" ")[0], Number(line.split(" ")[1])]),
  );

test("known weights are recovered from synthetic data, and the loss curve is stored", async () => {
  const space = workspace();
  space.write(
    "features.txt",
    `# synthetic\n${syntheticFeatures({ man: 1.2, tempo: 0.1, edge: -0.4, idle: 0 })}`,
  );
  const { curve } = await space.json("tune texel --features features.txt --l2 0 --out weights.txt");
  const near = (weight) => expect.toSatisfy((value) => Math.abs(value - weight) < 0.04);
  expect(weightsIn(space.read("weights.txt"))).toEqual({
    man: near(1.2),
    tempo: near(0.1),
    edge: near(-0.4),
    idle: near(0),
  });
  expect(space.query("SELECT count(*) AS steps FROM steps")).toEqual([{ steps: curve.length }]);
  expect(await space.refusal("tune texel --features features.txt --out weights.txt")).toContain(
    "exists",
  );

  const diverged = await space.run(
    "tune texel --features features.txt --rate 1000 --epochs 2 --out wild.txt",
  );
  expect([diverged.status, existsSync(space.path("wild.txt"))]).toEqual([1, false]);
  space.write("bad.txt", "1 1 man:1\n0.5 2 man:x");
  expect(await space.refusal("tune texel --features bad.txt --out w.txt")).toContain(
    "bad.txt:2: the feature",
  );
});

test("spoiled weights are fitted and win their verification, on openings that the fit has not seen", async () => {
  const space = workspace();
  const spoiled =
    'name = "spoiled"\n[options]\ncentre = -25\nedge = 20\nisolated = 20\nking = 120\n';
  space.write("engines/spoiled.toml", spoiled);
  await space.succeed("selfplay spoiled --games 1500 --nodes 200 --book balanced --seed 1");
  const { verification } = await space.json(
    "tune texel spoiled --verify --book balanced --nodes 200 --sprt 0,30 --seed 1",
  );
  expect(verification).toMatchObject({
    keep: true,
    match: { settings: { book: { size: 6000 - 750 } } },
  });
  expect(space.read("engines/spoiled.toml")).toBe(spoiled);
  const { options } = localEngine(space.path("engines/spoiled-tuned.toml")).player.definition;
  expect(options).toMatchObject({
    man: 100,
    king: expect.toSatisfy((king) => king > 180),
    centre: expect.toSatisfy((centre) => centre > -20),
  });

  // The same games serve an evaluation of one's own.
  await space.succeed([
    "tune",
    "texel",
    "--features",
    join(ROOT, "engines/features.ts"),
    ..."--unit man=100 --epochs 5 --out own.txt".split(" "),
  ]);
  expect(weightsIn(space.read("own.txt"))).toMatchObject({
    man: 100,
    king: expect.toSatisfy((king) => king > 100),
  });
  await space.succeed("tune positions --out positions.txt");
  expect(space.read("positions.txt")).toMatch(/^(0|0\.5|1) 1 [WB]:W\d/);
  expect((await space.json("ratings")).leftOut["self-play"]).toEqual([1]);
});

test("the pattern tables learn from nothing but their own games", async () => {
  const space = workspace();
  space.write("engines/blank.toml", '[options]\nevaluation = "pattern"\nnoise = 10');
  // So many weights can overfit 4,000 games within the first epoch.
  await space.succeed("selfplay blank --games 10000 --nodes 100 --resign --seed 1");
  const { loss, verification } = await space.json(
    "tune texel blank --rate 0.003 --epochs 4 --verify --nodes 100 --sprt 0,40 --seed 1",
  );
  expect([loss.after < loss.before, verification.keep]).toEqual([true, true]);
  expect(existsSync(space.path("engines/blank-tuned/weights.bin"))).toBe(true);
});

test("rounds promote only what passes, and the same command carries on", async () => {
  const space = workspace();
  const command =
    "tune rounds classic:edge=60,king=100 --games 600 --nodes 100 --sprt 0,40 --seed 1 --name r --rounds";
  const first = await space.json(`${command} 1`);
  expect(first).toMatchObject({
    best: join("engines", "r-1.toml"),
    rounds: [{ verification: { keep: true } }],
  });
  const games = space.storedGames();
  expect([(await space.json(`${command} 1`)).best, space.storedGames()]).toEqual([
    first.best,
    games,
  ]);
  const { stdout, stderr } = await space.run(`${command} 1 --nodes 50 --games 800`);
  expect(stdout).toMatch(
    /^Round 1: \S+ Keep it.*\n {2}SPRT against the best engine so far, classic.* Elo\.\n {2}Match of fixed length against the first engine, classic.* Elo\.$/m,
  );
  expect(stderr).not.toMatch(/Round 1:|Keep it| Elo\./);
  expect(stderr).toContain("r-1-games keeps the --games or --pairs, --nodes that it began with");
  expect(stderr).toContain("r-1-test keeps the --nodes that it began with");
});

test("a round that finds nothing to learn is finished, and is not reported as an error", async () => {
  const space = workspace();
  const job = await space.json(
    "tune rounds neural --rounds 1 --games 200 --nodes 50 --seed 1 --rate 1000",
  );
  expect(job).toMatchObject({ status: "finished", rounds: [{ verdict: "no-gain", games: 200 }] });
  expect(await space.succeed("runs")).not.toContain("error");
  expect(await space.succeed("report")).not.toMatch(/error|again/);
  expect(await space.json("report")).toMatchObject({
    run: job.rounds[0].runs.fit,
    status: "finished",
    error: null,
  });
});

test("self-play replaces the pairs that repeat a game, so a round of 200 games can be fitted", async () => {
  const space = workspace();
  space.write(
    "few.pdn",
    [32, 33, 34]
      .flatMap((from) =>
        [17, 18, 19].map((reply) => `${from}-${from - 5} ${reply}-${reply + 5} *\n\n`),
      )
      .join(""),
  );
  const job = await space.json(
    "tune rounds classic:edge=60 --rounds 1 --games 200 --depth 1 --book few.pdn --random-plies 3 --seed 1 --elo-pairs 0 --sprt 0,100",
  );
  const { games, uncounted } = await space.json("report 1");
  expect(uncounted.replays).toBeGreaterThan(0);
  expect([games, job.rounds[0].games]).toEqual([200, 200]);
});

test("a fit of features counts games, and calls the groups of a file groups", async () => {
  const space = workspace();
  await space.succeed("selfplay classic --games 600 --depth 1 --random-plies 1 --seed 1");
  const module = [
    "tune",
    "texel",
    "--features",
    join(ROOT, "engines/features.ts"),
    "--epochs",
    "2",
  ];
  expect(await space.succeed([...module, "--out", "a.txt"])).toContain("from 600 games");

  // Ten lines share each group.
  const lines = syntheticFeatures({ man: 1.2 }, 3000).replace(
    /^(\d) (\d+)/gm,
    (_, result, line) => `${result} ${line % 300}`,
  );
  space.write("features.txt", lines);
  const file = "tune texel --features features.txt --epochs 2 --out";
  expect(await space.succeed(`${file} b.txt`)).toContain(
    "3,000 positions from 300 groups of games",
  );
  expect(await space.json(`${file} c.txt`)).toMatchObject({ games: null, groups: 300 });
});

test("unfit games get a message that says what to do", async () => {
  const space = workspace();
  await space.succeed("selfplay material --games 20 --nodes 20");
  expect(await space.refusal("tune texel classic")).toContain("20 games are too few");
  await space.succeed("selfplay material --games 20 --nodes 20 --variant killer");
  expect(await space.refusal("tune texel classic")).toContain(
    "mix international and killer; choose one with --variant",
  );
  await space.succeed("selfplay material --games 400 --nodes 20 --max-moves 5 --name drawn");
  expect(await space.refusal("tune texel classic --runs drawn")).toContain(
    "nearly all these games are drawn",
  );
});
