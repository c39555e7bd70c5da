import { expect, test } from "vitest";
import { ratingList } from "../../src/index.js";
import { serveSite } from "../support/site.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

/** Every game is drawn, except those that `forfeits` chooses, which B loses. */
function withForfeits(db, choices, forfeits, reason = "crash") {
  const executor = stagedExecutor(4, (game) =>
    game.seats.white !== 1 && game.seats.black !== 1
      ? played(game)
      : forfeits(game)
        ? played(game, { winner: game.seats.white + game.seats.black - 1, reason, play: "cut" })
        : played(game),
  );
  return stagedRun(db, { maxFaultRate: 100, ...choices }, executor);
}

const gapOf = ({ ratings }) => ratings[0].elo - ratings.at(-1).elo;

test.for(["crash", "hang", "time-forfeit", "illegal-move"])(
  "a gap that comes only from %s is not rated, unless it is asked for",
  async (reason) => {
    const { db } = workspace();
    const event = { kind: "berger", rounds: 1, pairs: 20 };
    await withForfeits(db, event, ({ number }) => number % 4 === 0, reason);
    const list = await ratingList({ db });
    expect(gapOf(list)).toBeCloseTo(0);
    expect(list).toMatchObject({
      games: 20,
      replays: 0,
      forfeitedGames: 20,
      forfeits: [{ name: "B", games: 10 }],
      leftOut: { forfeits: [1] },
    });
    const mixed = await ratingList({ db, mix: ["forfeits"] });
    expect(gapOf(mixed)).toBeGreaterThan(0);
    expect(mixed).toMatchObject({ forfeitedGames: 0, forfeits: [{ name: "B", games: 10 }] });
  },
);

test("the text and the pages name who forfeited, even if nothing else of it is left", async () => {
  const space = workspace();
  await withForfeits(space.db, { kind: "berger", engines: 3, single: true, rounds: 3 }, () => true);
  const { ratings } = await space.json("ratings 1");
  expect(ratings.map(({ name, games }) => name + games)).toEqual(["A1", "C1"]);
  const said = "Games lost by forfeit: B (2).";
  expect((await space.succeed("ratings")).replaceAll("\n", " ")).toContain(said);
  expect(await space.refusal("ratings --anchor B")).toContain(
    "no rated games; to add the games that were left out, choose --mix forfeits",
  );

  await withForfeits(space.db, { kind: "round-robin", engines: 3, pairs: 1 }, () => true);
  const site = await serveSite(space);
  const get = async (path) => (await fetch(`${site}api/${path}`)).json();
  expect((await get("ratings?runs=1")).notes).toContain(said);
  expect((await get("runs/2")).ratings.remarks).toContain("Games lost by forfeit: B (4).");
});

test("a game is no replay of one that was left out with a forfeit", async () => {
  const { db } = workspace();
  await withForfeits(db, { pairs: 1 }, ({ number }) => number === 1);
  await withForfeits(db, { pairs: 1 }, () => false);
  await withForfeits(db, { pairs: 1 }, ({ number }) => number === 1);
  expect(await ratingList({ db })).toMatchObject({ games: 2, replays: 0, forfeitedGames: 4 });
});

test("an imported game that was abandoned is left out, and a person's loss on time is rated", async () => {
  const space = workspace();
  const games = ["normal", "Time forfeit", "abandoned", "rules infraction"].map(
    (ending, round) =>
      `[Round "${round}"] [White "Anna"] [Black "Bart"] [Termination "${ending}"] 32-28 ${round === 0 ? "2-0" : "0-2"}\n`,
  );
  space.write("club.pdn", games.join(""));
  await space.succeed("import club.pdn");
  const list = await space.json("ratings");
  expect(list).toMatchObject({ games: 2, forfeits: [{ name: "Anna", games: 2 }] });
  expect(gapOf(list)).toBeCloseTo(0);
});
