import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { withStore } from "../../src/store/store.js";
import { button, sharedBrowser, ownSite } from "../support/browser.js";
import { scriptedHub } from "../support/engines.js";
import { BRIEF, ENDLESS, serveLab, tokenIn } from "../support/lab.js";
import { crawl, faultsOf, NARROW } from "../support/narrow-screen.js";
import { storeTraining } from "../support/training-job.js";
import { until, workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

const LONG = "AnEngineWithAVeryLongNameAndNoPlaceToBreakIt";
const ENGINES = [
  `classic:name=${LONG}`,
  "material:name=patch-with-late-move-reductions",
  "classic:noise=30,depth=1",
  "random",
  "material",
];
const QUICK = "--nodes 50 --seed 1 --concurrency 1";
const [FIRST, SECOND] = ENGINES;
const RUNS = [
  `match ${FIRST} ${SECOND} --sprt 0,5 --pairs 20 --name ${LONG}`,
  `tournament ${ENGINES.join(" ")} --pairs 2`,
  `tournament ${ENGINES.join(" ")} --format swiss --rounds 4 --single`,
  `tournament ${ENGINES.join(" ")} --format knockout --pairs 1`,
];

async function archive() {
  const space = workspace();
  for (const run of RUNS) await space.succeed(`${run} ${QUICK}`);
  return space;
}

test("the check finds a wide page, a cut figure, a cut badge and a split move", async (context) => {
  const page = await openPage(context, "about:blank", NARROW);
  await page.setContent(`<meta name="viewport" content="width=device-width"><main>
    <p style="width: 400px">wide</p><p style="width: 1px">32-28</p>
    <p style="width: 9px; overflow: auto; white-space: nowrap">+12.5 <b class="badge">passed</b></p></main>`);
  expect(await faultsOf(page)).toEqual([
    "the page is 408 pixels wide",
    'the badge "passed" is cut off',
    '"32-28" in "32-28" is split across lines',
    '"+12.5" in "+12.5 passed" is cut off',
  ]);
});

test("at 360 pixels no page of serve, of a published site or of a report scrolls sideways or cuts a figure", async (context) => {
  const space = await archive();
  space.write("params.toml", "[params.noise]\nstart = 7\nmin = 0\nmax = 50\n");
  await space.succeed(`tune spsa classic --params params.toml --pairs 8 --out ${LONG} ${QUICK}`);
  const rating = await space.json("rate material --nodes 20 --margin 200 --seed 1 --concurrency 1");
  scriptedHub(space, { on: { 3: "crash" } });
  await space.run(`match mine:name=${LONG}Crashing random --max-fault-rate 0 ${QUICK}`);
  const [{ crashed }] = space.query("SELECT max(id) AS crashed FROM runs");
  await space.succeed("export 2 --out all.pdn");
  await space.succeed("import all.pdn");
  const round = { runs: { games: 2, test: 1, elo: 1 }, verdict: "inconclusive" };
  await withStore(space.db, "create", (store) =>
    storeTraining(store, { name: LONG, engine: LONG }, [round]),
  );

  const site = await ownSite(space);
  const page = await openPage(context, site, NARROW);
  const served = await crawl(page);
  const sections = await page.locator("nav a").evaluateAll((all) => all.map(({ hash }) => hash));
  expect(served.addresses).toEqual(expect.arrayContaining([...sections, "#/runs/4", "#/jobs/6"]));
  expect.soft(served.faults).toEqual([]);

  await page.goto(`${site}#/jobs/6`);
  await page.getByRole("heading", { name: "Job 6, rate material" }).waitFor();
  const levels = page.locator(".card", { hasText: "Against the ladder" }).locator("td:first-child");
  const played = new Set(rating.matches.map(({ level }) => String(level)));
  expect(new Set(await levels.allTextContents())).toEqual(played);

  await page.goto(`${site}#/runs/${crashed}`);
  await page.getByText("0% that is allowed").waitFor();
  await page.getByText("its standard error ends with: assertion failed: x > 0").waitFor();

  for (const run of [3, 4]) {
    await space.succeed(`publish ${run} --out site${run} --event ${LONG}`);
    await page.goto(pathToFileURL(space.path(`site${run}/index.html`)).href);
    const { addresses, faults } = await crawl(page);
    expect(addresses).toContainEqual(expect.stringMatching(/^#\/games\/\d+\/\d+\/\d+/));
    expect.soft(faults, `the site of run ${run}`).toEqual([]);
  }
  for (const run of [1, 2]) {
    await space.succeed(`report ${run} --html report${run}.html`);
    await page.goto(pathToFileURL(space.path(`report${run}.html`)).href);
    expect.soft(await faultsOf(page), `the report of run ${run}`).toEqual([]);
  }
});

test("at 360 pixels no page of a lab scrolls sideways or cuts a figure", async (context) => {
  const space = workspace();
  const token = await tokenIn(space, LONG.slice(0, 30));
  const lab = await serveLab(space, token, "--port 0 --concurrency 1", {
    DAMARENA_CACHE: space.path("cache"),
  });
  const engines = [FIRST, SECOND];
  await lab.submit({ ...BRIEF, engines, name: LONG, sprt: "0,5" });
  await lab.submit({ ...BRIEF, kind: "gauntlet", engines: ENGINES.slice(0, 3) });
  await Promise.all([lab.ended(1), lab.ended(2)]);
  await lab.submit({ ...ENDLESS, engines, sprt: "0,0.001" }, 1);
  await lab.submit({ ...BRIEF, engines });
  await until(async () => (await lab.games(3)) > 0);

  const page = await openPage(context, lab.url, NARROW);
  await page.getByLabel("Token").fill(token);
  expect.soft(await faultsOf(page)).toEqual([]);
  await button(page, "Sign in").click();
  await page.getByRole("link", { name: "New test" }).waitFor();
  const { addresses, faults } = await crawl(page);
  expect(addresses).toEqual(
    expect.arrayContaining(["#/lab/new", "#/lab/1", "#/lab/4", "#/runs/3"]),
  );
  expect(faults).toEqual([]);
});
