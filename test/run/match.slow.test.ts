import { expect, test } from "vitest";
import { runMatch } from "../../src/index.js";
import { workspace } from "../support/workspace.js";

const sprt = { elo0: 0, elo1: 20 };

test("a seed gives the same games and the same verdict at concurrency 1, 2 and 8", async () => {
  const space = workspace();
  const results = [];
  for (const concurrency of [1, 2, 8]) {
    const options = {
      first: "classic:noise=20",
      second: "material",
      nodes: 300,
      sprt,
      seed: 5,
      concurrency,
    };
    const { run, pairings } = await runMatch({ ...options, db: space.db });
    results.push({ pairings, games: space.countedGames(run) });
  }
  expect(results[0].games.length).toBeGreaterThan(100);
  expect(results[1]).toEqual(results[0]);
  expect(results[2]).toEqual(results[0]);
});
