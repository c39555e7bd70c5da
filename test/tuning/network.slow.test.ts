import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseNetworks } from "../../src/engines/builtin/networks.js";
import { rulesKernel } from "../../src/rules/kernel-file.js";
import { Kernel } from "../../src/rules/kernel.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { define } from "../support/engines.js";
import { ROOT, workspace } from "../support/workspace.js";

test("a network trained from nothing beats its start, and another variant's leaves it whole", async () => {
  const space = workspace();
  space.write("engines/blank.toml", '[options]\nevaluation = "neural"\n');
  await space.succeed("selfplay classic --games 2000 --nodes 300 --resign --seed 1 --name plain");
  const fitted = await space.json(
    "tune texel blank --out first --epochs 2 --verify --nodes 300 --sprt 0,50 --seed 1",
  );
  expect(fitted.verification.keep).toBe(true);

  await space.succeed("selfplay classic --games 1000 --nodes 300 --variant breakthrough --seed 1");
  await space.succeed("tune texel first --out second --epochs 2 --variant breakthrough");
  const [first, second] = ["first", "second"].map((name) =>
    parseNetworks(
      readFileSync(space.path(`engines/${name}/weights.bin`)),
      new Kernel(rulesKernel()).exports,
    ),
  );
  expect([...second.keys()].map((number) => VARIANTS[number])).toEqual([
    "international",
    "breakthrough",
  ]);
  expect(Buffer.compare(first.get(0), second.get(0))).toBe(0);

  const scoresIn = async (variant) => {
    // Two networks may give the same score by chance, but not after the same number of nodes.
    const scoreOf = async (engine) => {
      const { score, nodes } = await space.json(
        `analyse --engine ${engine} --variant ${variant} --depth 4 --fen W:W31-50:B1-19`,
      );
      return `${score} ${nodes}`;
    };
    return new Set([await scoreOf("first"), await scoreOf("second")]);
  };
  expect((await scoresIn("killer")).size).toBe(1);
  expect((await scoresIn("breakthrough")).size).toBe(2);
});

test("a trained network gets a small rate on few games of its own, and is no weaker", async () => {
  const space = workspace();
  // The search is fixed, because a network can gain by adapting to another search.
  define(space, "trained", {
    weights: join(ROOT, "engines/networks/international.bin"),
    options: { evaluation: "neural", reduceGrowth: 32, unhashedDepth: 4 },
  });
  await space.succeed("selfplay trained --games 1200 --nodes 200 --seed 1");
  const { rate } = await space.json("tune texel trained --out fitted");
  expect(rate).toBeLessThan(0.00001);
  const { pairings } = await space.json("match fitted trained --nodes 100 --pairs 200 --seed 1");
  expect(pairings[0].eloHigh).toBeGreaterThan(0);
});

test("neural is no weaker after a fit on few games of its own", async () => {
  const space = workspace();
  await space.succeed("selfplay neural --games 400 --nodes 200 --seed 1");
  await space.succeed("tune texel neural --out fitted");
  const { pairings } = await space.json("match fitted neural --nodes 100 --pairs 200 --seed 1");
  expect(pairings[0].eloHigh).toBeGreaterThan(0);
});

test("a fit that lowers the loss by imitating a weaker engine writes nothing", async () => {
  const space = workspace();
  await space.succeed("selfplay classic --games 1500 --nodes 100 --seed 1");
  const { status, stderr } = await space.run("tune texel neural --out fitted");
  expect(stderr).toContain("loses to the one that it started from");
  expect([status, existsSync(space.path("engines/fitted.toml"))]).toEqual([1, false]);
});

test("a network that has learned little gets a higher rate, and gains from few games", async () => {
  const space = workspace();
  space.write("engines/blank.toml", '[options]\nevaluation = "neural"\n');
  await space.succeed("selfplay classic --games 200 --nodes 100 --seed 1");
  expect(await space.json("tune texel blank --out weak")).toMatchObject({ rate: 0.005 });
  await space.succeed("selfplay neural --games 800 --nodes 200 --seed 2 --name better");
  const { rate, curve, verification } = await space.json(
    "tune texel weak --runs better --verify --nodes 200 --sprt 0,50 --seed 1",
  );
  expect(rate).toBeGreaterThanOrEqual(0.0002);
  expect(curve.map(({ epoch }) => epoch)).toEqual([1, 2, 3, 4]);
  expect(verification.keep).toBe(true);
});

test("several threads search with a network as one does", async () => {
  const space = workspace();
  const scoreWith = async (threads) =>
    (await space.json(`analyse --engine neural:threads=${threads} --fen W:W31-50:B1-19 --depth 14`))
      .score;
  expect(Math.abs((await scoreWith(3)) - (await scoreWith(1)))).toBeLessThan(15);
});
