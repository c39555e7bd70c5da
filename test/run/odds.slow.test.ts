import { expect, test } from "vitest";
import { define, misreading, scriptedHub } from "../support/engines.js";
import { serveLab, tokenIn } from "../support/lab.js";
import { redisServer } from "../support/redis.js";
import { workspace } from "../support/workspace.js";

const limitsIn = ({ players }) => players.map(({ limit }) => limit);
const SHORT = "--pairs 1 --max-moves 5 --concurrency 1";

test("an engine at odds is the engine with the multiplied limit, also after a resume", async () => {
  const space = workspace();
  const rest = "material --nodes 200 --seed 1 --concurrency 1";
  const odds = await space.json(`match classic:odds=2.5,name=a ${rest} --pairs 1`);
  const own = await space.json(`match classic:nodes=500,name=a ${rest} --pairs 3`);
  await space.succeed("resume 1 --pairs 3");
  expect(limitsIn(odds)).toEqual(["nodes=500", "nodes=200"]);
  expect(odds.players[0].identity).toBe(own.players[0].identity);
  expect(space.countedGames(1)).toEqual(space.countedGames(2));
});

test("odds in a definition multiply every period of a clock, and survive freezing", async () => {
  const space = workspace();
  define(space, "slow", { odds: 2 });
  await space.succeed("engine freeze slow kept");
  const report = await space.json(`match kept slow:odds=1 --tc 40/2+0.01:1 ${SHORT}`);
  expect(limitsIn(report)).toEqual(["tc=40/4+0.02:2", "tc=40/2+0.01:1"]);
  expect(await space.succeed("export 1")).toContain("40/4+0.02:2");
});

test("each stage multiplies its own limit, and a bad stage is refused before the first", async () => {
  const space = workspace();
  const file = (second) =>
    `engines = ["classic:odds=3", "classic:odds=2"]\npairs = 1\n[[stage]]\nnodes = 10\n[[stage]]\n${second}\n`;
  space.write("run.toml", file("depth = 2"));
  expect(await space.refusal("match --config run.toml")).toContain("a depth cannot be multiplied");
  expect(space.storedGames()).toBe(0);
  space.write("run.toml", file("nodes = 50"));
  const { stdout, stderr } = await space.run("match --config run.toml --json");
  expect(limitsIn(JSON.parse(stdout))).toEqual(["nodes=150", "nodes=100"]);
  expect(stderr).not.toContain("no effect");
});

test.for([
  ["match classic:odds=2 material --depth 2", "a depth cannot be multiplied"],
  ["match classic:odds=2,nodes=5 material --nodes 9", "has its own, nodes=5"],
  ["match classic:odds=0 material --nodes 9", "odds: expected a number from 0.001"],
  ["match classic:odds=0.01 material --nodes 9", "the product with nodes=9"],
  ["analyse --engine classic:odds=2 --nodes 9", "only to the games of a run"],
  ["engine serve classic:odds=2", "only to the games of a run"],
])("%s is refused", async ([command, message]) => {
  expect(await workspace().refusal(command)).toContain(message);
});

test("an external engine gets odds, unless it has an option of that name", async () => {
  const space = workspace();
  scriptedHub(space);
  space.write(
    "own.mjs",
    `export const options = [{ name: "odds", type: "text", default: "" }];
     export default () => ({ think: (game) => ({ move: game.position.legalMoves()[0] }) });`,
  );
  const report = await space.json(
    `match mine:odds=2 own.mjs:odds=man --nodes 7 --log log ${SHORT}`,
  );
  expect(limitsIn(report)).toEqual(["nodes=14", "nodes=7"]);
  expect(report.players[1].definition.options).toEqual({ odds: "man" });
  expect(space.read("log")).toContain("level nodes=14");
});

test("a gauntlet at several odds gives the Elo for each doubling", async () => {
  const space = workspace();
  const field = "classic classic:odds=4 material classic:odds=2";
  const { doubling, pairings } = await space.json(
    `gauntlet ${field} --nodes 100 --pairs 60 --seed 1`,
  );
  expect(doubling.elo).toBeCloseTo(-pairings[0].elo / 2);
  expect(doubling.eloLow).toBeGreaterThan(0);
  expect(doubling.steps.map(({ toOdds }) => toOdds)).toEqual([2, 4]);
  expect(await space.succeed("report 1")).toContain(`is worth +${doubling.elo.toFixed(1)} ±`);
});

test("a worker multiplies the odds by its time factor", async (context) => {
  const { url } = await redisServer(context);
  const space = workspace();
  scriptedHub(space, {}, { odds: 2 });
  space.start(`worker --queue ${url} --time-factor 3 --concurrency 1 --log log`);
  const report = await space.json(
    `match mine mine:odds=1 --movetime 1 --pairs 1 --max-moves 5 --queue ${url}`,
  );
  expect(limitsIn(report)).toEqual(["movetime=2", "movetime=1"]);
  expect(new Set(space.read("log").match(/move-time=\d+/g))).toEqual(
    new Set(["move-time=6", "move-time=3"]),
  );
});

test("a lab plays odds, and refuses them with a depth", async () => {
  const space = workspace();
  const lab = await serveLab(space, await tokenIn(space, "ann"));
  const file = { engines: ["classic:odds=2", "material"], pairs: 1, book: "ballot" };
  expect((await lab.submit({ ...file, depth: 2 })).error).toContain("a depth cannot be multiplied");
  await lab.submit({ ...file, nodes: 20 });
  await lab.ended(1);
  expect(limitsIn(await space.json("report 1"))).toEqual(["nodes=40", "nodes=20"]);
});

test("a tuned engine keeps its odds, so that its test is fair", async () => {
  const space = workspace();
  space.write("params.toml", "[params.king]\nstart = 100\nmin = 0\nmax = 500\n");
  const flags = "--params params.toml --pairs 8 --nodes 20 --seed 1 --verify --sprt 0,100";
  await space.succeed(`tune spsa classic:odds=2 ${flags}`);
  expect(limitsIn(await space.json("report 2"))).toEqual(["nodes=40", "nodes=40"]);
});

test("the multiplied limit is the limit for unequal limits and for ratings", async () => {
  const space = workspace();
  misreading(space, "greedier", "classic", { nodes: 20 });
  const rest = "material --nodes 300 --pairs 10 --seed 1 --concurrency 1";
  const fair = await space.json(`match classic:odds=4,name=fair ${rest}`);
  const over = await space.json(`match greedier:odds=4,name=over ${rest}`);
  expect(fair.pairings[0].eloLow).toBeGreaterThan(0);
  expect(fair.pairings[0].unequalLimits).toBeNull();
  expect(over.pairings[0].unequalLimits).toMatchObject({ engine: "over", limit: "nodes" });
  const { ratings } = await space.json("ratings");
  expect(ratings.map(({ name }) => name).toSorted()).toEqual(["fair", "material"]);
});
