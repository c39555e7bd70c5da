import { expect, test } from "vitest";
import { until, workspace } from "../support/workspace.js";

const PARAMS = "[params.centre]\nstart = -60\nmin = -100\nmax = 100\nc_end = 20\n";
const SPSA = "tune spsa classic --params params.toml --nodes 100 --seed 1 --pairs 600";

test("a spoiled weight is tuned and wins its verification, the same after a kill and at any concurrency", async () => {
  const whole = workspace();
  whole.write("params.toml", PARAMS);
  const report = await whole.json(`${SPSA} --verify --sprt 0,50 --concurrency 1`);
  expect(report.parameters[0].value).toBeGreaterThan(-25);
  expect(report.verification.keep).toBe(true);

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
