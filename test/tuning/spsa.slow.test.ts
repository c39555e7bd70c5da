import { expect, test } from "vitest";
import { scriptedHub, startedPids } from "../support/engines.js";
import { until, workspace } from "../support/workspace.js";

const PARAMS = "[params.centre]\nstart = -60\nmin = -100\nmax = 100\nc_end = 20\n";
const SPSA = "tune spsa classic --params params.toml --nodes 100 --seed 1 --pairs 600";

test("a spoiled weight is tuned and wins its verification, the same after a kill and at any concurrency", async () => {
  const whole = workspace();
  whole.write("params.toml", PARAMS);
  const report = await whole.json(`${SPSA} --verify --sprt 0,50 --concurrency 1`);
  expect(report.parameters[0].value).toBeGreaterThan(-25);
  expect(report.verification.keep).toBe(true);
  expect(report).toMatchObject({ parameters: [{ moved: true }], pairsNeeded: 3500 });
  expect(await whole.succeed("report 1")).toMatch(/100 +up\n/);

  // On a busy machine the run can end before the kill comes, and then there is nothing to resume.
  const broken = await until(async () => {
    const space = workspace();
    space.write("params.toml", PARAMS);
    const { child, done } = space.start(`${SPSA} --concurrency 3`);
    await until(() => space.storedGames() > 50);
    child.kill("SIGKILL");
    await done;
    return space.storedGames() < 1200 && space;
  });
  expect((await broken.json("report")).status).toBe("interrupted");
  expect((await broken.json("resume")).parameters).toEqual(report.parameters);
  expect(broken.read("engines/classic-tuned.toml")).toBe(whole.read("engines/classic-tuned.toml"));
  expect(broken.query("SELECT * FROM steps")).toEqual(whole.query("SELECT * FROM steps"));
});

test.for([
  [false, 6],
  [true, 4],
])(
  "a Hub engine with liveOptions = %s is started %i times for two pairs",
  async ([liveOptions, starts]) => {
    const space = workspace();
    scriptedHub(space, {}, { liveOptions });
    space.write("params.toml", "[params.tt-size]\nstart = 23\nmin = 16\nmax = 30\ncEnd = 5");
    await space.succeed(
      "tune spsa mine --params params.toml --pairs 2 --max-moves 3 --concurrency 1 --seed 3 --log talk.log",
    );
    // Two of the starts only ask for its options, and then Plus and Minus have an engine each.
    const values = [
      ...space.read("talk.log").matchAll(/#1 > set-param name=tt-size value=(\d+)/g),
    ].map(([, value]) => Number(value));
    expect(values.map((value) => Math.abs(value - 23) >= 5)).toEqual([true, true, true, true]);
    expect(startedPids(space)).toHaveLength(starts);
    expect(space.read("engines/mine-tuned.toml")).toContain('tt-size = "23"');
  },
);

test.for([
  { limit: "--nodes 3000", quick: { nodes: 600 }, whole: { nodes: 3000 } },
  { limit: "--depth 4", quick: { depth: 3 }, whole: { depth: 4 } },
  { limit: "--movetime 0.005", quick: { moveMs: 4 }, whole: { moveMs: 5 } },
])(
  "--quick $limit tunes at $quick, and verifies at the full limit, also after a stop",
  async ({ limit, quick, whole }) => {
    const space = workspace();
    space.write("params.toml", PARAMS);
    const flags = "--params params.toml --pairs 2 --max-moves 12 --seed 1 --quick --verify";
    const sprt = "--sprt 0,100 --alpha 0.45 --beta 0.45";
    const report = await space.json(`tune spsa classic ${flags} ${sprt} ${limit}`);
    expect(report.settings.limit).toEqual(quick);
    expect(report.verification.match.settings.limit).toEqual(whole);

    space.query("DELETE FROM runs WHERE id = 2");
    expect((await space.json("resume")).verification.match.settings.limit).toEqual(whole);
  },
);
