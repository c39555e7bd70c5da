import { expect, test } from "vitest";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

test("the pairings of a round robin stay level, and each game is played once", async () => {
  const executor = stagedExecutor(3, (game) => played(game));
  const choices = { kind: "round-robin", engines: 8, pairs: 3 };
  const report = await stagedRun(workspace().db, choices, executor);
  expect(report).toMatchObject({ status: "finished", games: 28 * 6, plies: 28 * 6 });
  const pairs = executor.scheduled.map(({ number }) => number >> 1);
  expect(pairs).toEqual([0, 1, 2].flatMap((pair) => Array(28 * 2).fill(pair)));
  const places = executor.scheduled.map(({ pairing, number }) => `${pairing}.${number}`);
  expect(new Set(places).size).toBe(28 * 6);
});

test("an engine plays the same in a kernel that another has used", async () => {
  const space = workspace();
  const others = ["material", "random", "classic:hash=1", "pattern"];
  const crowd = [...others, ...others].map(
    (engine, seat) => `${engine}${engine.includes(":") ? "," : ":"}name=other${seat}`,
  );
  // These take nothing from the seed of a game, which differs from pairing to pairing.
  const last = "classic:name=ninth classic:name=tenth,hash=2";
  const flags = "--nodes 300 --pairs 2 --seed 1 --max-moves 25 --concurrency 1";
  await space.succeed(`gauntlet classic ${crowd.join(" ")} ${last} ${flags}`);
  await space.succeed(`gauntlet classic ${last} ${flags}`);
  const moves = (run, from) =>
    space
      .countedGames(run)
      .filter(({ pairing }) => pairing >= from)
      .map((game) => game.moves);
  expect(moves(2, 0)).toHaveLength(8);
  expect(moves(1, 8)).toEqual(moves(2, 0));
});
