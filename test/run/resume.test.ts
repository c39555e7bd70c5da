import { expect, test } from "vitest";
import { seededRandom } from "../support/arbitrary.js";
import { skipOnWindows } from "../support/system.js";
import { until, workspace } from "../support/workspace.js";

const GAUNTLET = "gauntlet classic material random --nodes 100 --seed 4 --pairs";

test("a run killed at ten random moments has exactly the games of an unbroken one", async () => {
  const [unbroken, broken] = [workspace(), workspace()];
  const random = seededRandom(13);
  for (let kill = 0; kill < 10; kill++) {
    const before = broken.storedGames();
    const { child, done } = broken.start(kill === 0 ? `${GAUNTLET} 100000` : "resume");
    await until(() => broken.storedGames() > before);
    await new Promise((resolve) => setTimeout(resolve, 120 * random()));
    child.kill("SIGKILL");
    expect((await done).status).toBeNull();
  }
  expect((await broken.json("report")).status).toBe("interrupted");

  // The length is fixed only now, so that no kill can come too late on a fast machine.
  const pairs = broken.query("SELECT max(number) / 2 + 20 AS pairs FROM games")[0].pairs;
  broken.query(`UPDATE runs SET settings = json_set(settings, '$.pairs', ${pairs})`);
  const [expected, resumed] = [
    await unbroken.json(`${GAUNTLET} ${pairs}`),
    await broken.json("resume"),
  ];
  expect(resumed.pairings).toEqual(expected.pairings);
  expect(broken.countedGames()).toEqual(unbroken.countedGames());
  expect(broken.storedGames()).toBe(4 * pairs);
  expect(broken.query("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
});

test("a full disk fails the run, loses nothing reported, and can be resumed", async (context) => {
  skipOnWindows(context, "sh and ulimit");
  const space = workspace();
  const { status, stdout } = await space.run(`${GAUNTLET} 400 --book ballot --json`, {
    prefix: "trap '' XFSZ; ulimit -f 1600",
  });
  const report = JSON.parse(stdout);
  expect([status, report.status, report.error]).toEqual([
    1,
    "failed",
    expect.stringContaining("the disk is full"),
  ]);
  expect(space.countedGames()).toHaveLength(report.games);
  expect(await space.json("resume")).toMatchObject({ status: "finished", games: 1600 });
});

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
  expect(await space.refusal("resume --pairs 900")).toContain("has its verdict");
});
