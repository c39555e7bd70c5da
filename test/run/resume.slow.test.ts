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
