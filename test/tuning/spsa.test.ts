import { expect, test } from "vitest";
import { perturbed, updateParameters } from "../../src/formats/spsa.js";
import { gainsOf, withDefaultGains } from "../../src/stats/spsa.js";
import { workspace } from "../support/workspace.js";

test.for([
  [1, 10.140515, 0.01335817],
  [1000, 5.04731, 0.01769246],
  [10_000, 4, 0.008],
])("pair %i of 10,000 has fishtest's gains", ([pair, perturbation, move]) => {
  expect(gainsOf({ cEnd: 4, rEnd: 0.002 }, pair, 10_000)).toEqual({
    perturbation: expect.closeTo(perturbation, 5),
    move: expect.closeTo(move, 7),
  });
});

const PARAMS = "[params.centre]\nstart = -60\nmin = -100\nmax = 100\nc_end = 20\n";
const SPSA = "tune spsa classic --params params.toml --nodes 100 --seed 1 --pairs 600";

test("a stop between writing the engine and testing it costs neither the test nor its seed", async () => {
  const space = workspace();
  space.write("params.toml", PARAMS);
  const flags = "--params params.toml --pairs 16 --depth 1 --seed 1 --verify --sprt 0,100";
  await space.succeed(`tune spsa classic ${flags}`);
  const games = space.countedGames(2);
  space.query("DELETE FROM runs WHERE id = 2");

  expect((await space.json("resume")).verification).toMatchObject({ match: { run: 3 } });
  expect(space.countedGames(3)).toEqual(games);
  expect((await space.json("resume 1")).verification).toMatchObject({ match: { run: 3 } });
  expect(space.query("SELECT id FROM runs ORDER BY id")).toEqual([{ id: 1 }, { id: 3 }]);
});

test("--quick says so if the limit is too short to shrink, and the report names both limits", async () => {
  const space = workspace();
  space.write("params.toml", PARAMS);
  const tune = "tune spsa classic --params params.toml --pairs 1 --quick --nodes";
  expect((await space.run(`${tune} 400`)).stderr).toContain("too short for quick games");
  expect(await space.succeed("report")).not.toContain("quick games");
  expect((await space.run(`${tune} 600`)).stderr).not.toContain("too short");
  expect(await space.succeed("report")).toContain("nodes=500, quick games for nodes=600");
  expect(space.read("engines/classic-tuned-2.toml")).toContain("2 games at nodes=500");
});

test.for(["nodes=900", "odds=2"])("--quick refuses an engine with %s", async (own) => {
  const space = workspace();
  space.write("params.toml", PARAMS);
  const refusal = await space.refusal(`tune spsa classic:${own} --params params.toml --quick`);
  expect(refusal).toContain("quick games need the run's limit");
});

test.for([
  ["[params.center]\nstart = 0\nmin = -5\nmax = 5", 'did you mean "centre"?'],
  ["[params.threats]\nstart = 0\nmin = 0\nmax = 1", "only a number can be tuned"],
  ["[params.centre]\nstart = 0\nmin = -9999\nmax = 5", "expected a whole number from -500 to 500"],
  ["[params.centre]\nstart = 9\nmin = -5\nmax = 5", "start must lie from min to max"],
])("the parameters %j are refused before play", async ([params, message]) => {
  const space = workspace();
  space.write("params.toml", params);
  expect(await space.refusal(SPSA)).toContain(message);
});

test.for([
  { start: 50, values: [30, 70] },
  { start: 85, values: [75, 95] },
  { start: 0, values: [0, 5] },
  { start: 85, cEnd: 20, values: [65, 100] },
])("from 0 to 100, the last pair at $start is played between $values", ({ values, ...given }) => {
  const parameter = withDefaultGains({ name: "p", min: 0, max: 100, integer: true, ...given }, 1);
  const settings = { pairs: 1, seed: 1, spsa: { parameters: [parameter], stepPairs: 16 } };
  const played = ["first", "second"].map(
    (side) => perturbed(settings, settings.spsa, undefined, 0, side === "first" ? 1 : -1).p,
  );
  expect(played.toSorted((a, b) => a - b)).toEqual(values);
});

test("a run says what it needs before it plays, and that nothing moved if nothing did", async () => {
  const space = workspace();
  space.write("params.toml", "[params.centre]\nstart = 0\nmin = -5\nmax = 5\n");
  const { stdout, stderr } = await space.start(
    "tune spsa classic --params params.toml --pairs 2 --depth 1",
  ).done;
  expect(stderr.split("\n")[1]).toMatch(
    /^1 parameter needs roughly 880 pairs, and this run has 2\./,
  );
  expect(stdout).toContain("No parameter moved more than noise");
  expect(stdout).toMatch(/-5 to 5 +within noise/);
});

test("a learning rate that is given moves a value by fishtest's step, whatever the other pairs were", () => {
  const given = { name: "p", start: 0, min: -9, max: 9, integer: false, cEnd: 4, rEnd: 0.002 };
  const spsa = { parameters: [withDefaultGains(given, 10_000)], stepPairs: 16 };
  const tally = { pairs: 1000, pentanomial: [0, 0, 999, 1, 0] };
  updateParameters({ pairs: 10_000, seed: 1, spsa }, spsa, tally, 1);
  expect(Math.abs(tally.spsa.now[0])).toBeCloseTo(0.01769246, 7);
});
