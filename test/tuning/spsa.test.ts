import { expect, test } from "vitest";
import { gainsOf } from "../../src/stats/spsa.js";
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
  expect((await space.json("resume 1")).verification).toBeNull();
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
