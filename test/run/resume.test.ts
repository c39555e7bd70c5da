import { expect, test } from "vitest";
import { until, workspace } from "../support/workspace.js";

const GAUNTLET = "gauntlet classic material random --nodes 100 --seed 4 --pairs";

test("an extension plays the engine and the book that the run began with", async () => {
  const space = workspace();
  const match = "match mine.toml material --nodes 100 --seed 4 --book book.pdn --pairs";
  space.write("mine.toml", "[options]\nking = 250");
  space.write("book.pdn", "32-28 * 31-27 * 33-29 * 34-30 * 35-30 *");
  await space.succeed(`${match} 5`);
  await space.succeed(`${match} 2`);
  space.write("mine.toml", "[options]\nrandomMoves = 100");
  space.write("book.pdn", "");

  expect((await space.json("resume")).games).toBe(4);
  expect(await space.refusal("resume --pairs 1")).toContain("give a greater total");
  expect((await space.json("resume --pairs 5")).games).toBe(10);
  expect(space.countedGames(2)).toEqual(space.countedGames(1));

  space.query("UPDATE assets SET bytes = zeroblob(9)");
  expect(await space.refusal("resume --pairs 9")).toContain(
    "copy of the engine mine is missing or damaged",
  );
});

test("a run that is being played cannot be resumed or deleted, but can be backed up", async () => {
  const space = workspace();
  space.start(`${GAUNTLET} 100000 --concurrency 1`);
  await until(() => space.storedGames() > 10);
  expect(await space.refusal("resume")).toContain("being played by another process");
  expect(await space.refusal("runs delete 1")).toContain("being played by another process");
  await space.succeed("db backup copy.sqlite");
  const copy = await space.json("report --db copy.sqlite");
  expect(copy.status).toBe("interrupted");
  expect(space.countedGames(1, space.path("copy.sqlite"))).toHaveLength(copy.games);
});

test("a verdict cannot be reopened", async () => {
  const space = workspace();
  await space.succeed("match classic random --nodes 100 --sprt 0,100 --pairs 500");
  for (const pairs of [1, 900])
    expect(await space.refusal(`resume --pairs ${pairs}`)).toContain("has its verdict");
});
