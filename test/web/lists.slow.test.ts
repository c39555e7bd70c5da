// What a list shows, what its download holds, and what is still there after Back.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { button, ownSite, PHONE, sharedBrowser, warns } from "../support/browser.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

const QUICK = "--nodes 50 --seed 1 --concurrency 1";

/** Returns each game's players, result and number of moves. */
function gamesInPdn(pdn) {
  return pdn
    .split(/^(?=\[Event )/m)
    .filter(Boolean)
    .map((game) => {
      const tag = (name) => new RegExp(String.raw`^\[${name} "(.*)"\]`, "m").exec(game)[1];
      return `${tag("White")} – ${tag("Black")} ${tag("Result")} ${Math.ceil(tag("PlyCount") / 2)}`;
    });
}

const rowsOn = (page) =>
  page
    .locator(".games tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) =>
        ["a", ".points", ".points + td"]
          .map((cell) => row.querySelector(cell).textContent)
          .join(" "),
      ),
    );

/** Reads the list to its last page. */
async function listed(page) {
  await page.locator('.listing[aria-busy="false"]').waitFor();
  const rows = await rowsOn(page);
  const next = page.locator('a[href][aria-label="Next page"]').first();
  if ((await next.count()) === 0) return rows;
  const shown = await page.locator(".pager p").first().textContent();
  await next.click();
  await page.getByText(shown).first().waitFor({ state: "detached" });
  return [...rows, ...(await listed(page))];
}

async function downloaded(page, press = (link) => link.click()) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page.getByRole("link", { name: "Download PDN" })),
  ]);
  return gamesInPdn(readFileSync(await file.path(), "utf8"));
}

/** A run that is stopped by a forfeit in the first game of its third pair, which is never counted. */
function stoppedByForfeit(db) {
  const executor = stagedExecutor(1, (game) =>
    played(game, { winner: game.number % 2, reason: game.number === 4 ? "crash" : "no-moves" }),
  );
  return stagedRun(db, { engines: ["classic", "material"], pairs: 10, maxFaultRate: 0 }, executor);
}

const FILTERS = [
  "",
  "uncounted=true",
  "forfeits=true",
  "termination=abandoned",
  "reason=no-moves",
  "result=2-0",
  "search=RIAL",
  "engine=classic&outcome=lost",
  "engine=classic&colour=black&opponent=material",
  "engine=classic&pairOutcome=won-won",
  "minPlies=1&maxPlies=90",
  "opening=32-28",
  "fen=W:W31-50:B1-20",
  "variant=international&since=2000-01-01",
];

test("a list and its download hold the same games, for each filter and kind of run", async (context) => {
  const space = workspace();
  expect(await stoppedByForfeit(space.db)).toMatchObject({ status: "failed", games: 4 });
  await space.succeed(`match classic material --pairs 30 --book ballot ${QUICK}`);
  await space.succeed(
    `tournament classic material random --format swiss --rounds 2 --single ${QUICK}`,
  );
  await space.succeed("export 2 --out match.pdn --max-plies 100");
  await space.succeed("import match.pdn");
  const site = await ownSite(space);
  const page = await openPage(context, site);

  const counts = {};
  for (const run of [1, 2, 3, 4]) {
    for (const filter of FILTERS) {
      await page.evaluate(async (hash) => {
        location.hash = hash;
        await new Promise((done) =>
          addEventListener("hashchange", () => setTimeout(done), { once: true }),
        );
      }, `#/games?run=${run}&${filter}`);
      const games = await listed(page);
      // Chromium drops downloads that follow each other quickly, so the link is read here.
      const link = await page.getByRole("link", { name: "Download PDN" }).getAttribute("href");
      const pdn = await (await page.request.get(new URL(link, site).href)).text();
      expect(gamesInPdn(pdn), `run ${run}, ${filter}`).toEqual(games);
      counts[`${run} ${filter}`] = games.length;
    }
  }
  expect(counts).toMatchObject({
    "1 ": 4,
    "1 uncounted=true": 5,
    "1 forfeits=true": 1,
    "2 ": 60,
    "3 ": 2,
  });

  await page.goto(`${site}#/games?run=1`);
  await page.getByText("Not listed: 1 stored game").waitFor();
  await button(page, "List all").click();
  await page.getByText("5 games", { exact: true }).waitFor();
  expect(await downloaded(page)).toEqual(await listed(page));

  await space.succeed("publish 3 --out site");
  await page.goto(`${pathToFileURL(space.path("site/index.html")).href}#/games`);
  await page.locator(".games").waitFor();
  expect(await rowsOn(page)).toEqual(gamesInPdn(space.read("site/games.pdn")));
});

test("a filter that is typed just before the tap is in the download, and an error names its field", async (context) => {
  const space = workspace();
  await space.succeed(`tournament classic material random --pairs 3 ${QUICK}`);
  const page = await openPage(context, `${await ownSite(space)}#/games`, PHONE);
  await button(page, "More filters").tap();
  const plies = space.query("SELECT plies FROM games ORDER BY plies").map((game) => game.plies);
  const longer = plies.filter((length) => length > plies[5]).length;
  // A click event alone leaves the focus in the field, as a tap does on an iPhone.
  for (const press of [(link) => link.tap(), (link) => link.dispatchEvent("click")]) {
    for (const [label, text, count] of [
      ["Search names", "rand", 12],
      ["Fewest plies", String(plies[5] + 1), longer],
    ]) {
      await page.getByLabel(label).pressSequentially(text);
      const games = await downloaded(page, press);
      expect(games).toHaveLength(count);
      expect(await listed(page)).toEqual(games);
      await button(page, "Clear all").tap();
    }
  }

  await page.getByLabel("Fewest plies").fill("9");
  await page.getByLabel("Most plies").fill("8");
  await page.keyboard.press("Enter");
  await warns(page, "“Fewest plies” 9 is more than “Most plies” 8");
  await page.getByLabel("Since").fill("--min-plies");
  await page.keyboard.press("Enter");
  await warns(page, 'Since: expected a day such as 2031-03-07, not "--min-plies"');
});

test("the explorer's link lists as many games as it says, in an import of two variants", async (context) => {
  const space = workspace();
  const game = (white, variant) =>
    `[White "${white}"] [Black "x"] [Variant "${variant}"] 1. 32-28 2-0\n`;
  space.write("club.pdn", game("a", "Standard") + game("b", "Frisian") + game("c", "Frisian"));
  await space.succeed("import club.pdn");
  const page = await openPage(context, `${await ownSite(space)}#/explore?variant=frisian`);
  await page.getByRole("link", { name: "2 games in run 1" }).click();
  expect((await listed(page)).map((row) => row[0])).toEqual(["b", "c"]);
});

test("the search of the ratings keeps a name with a comma whole", async (context) => {
  const space = workspace();
  const names = ["Baljakin,A.", "Baljakin,B.", "Tsjizjov,A.", "Sijbrands, Ton", "Ndjofang,J.-M."];
  const games = names.flatMap((white) =>
    names
      .filter((black) => black !== white)
      .map((black) => `[White "${white}"] [Black "${black}"] 32-28 2-0\n`),
  );
  space.write("club.pdn", games.join(""));
  await space.succeed("import club.pdn");
  const page = await openPage(context, `${await ownSite(space)}#/ratings`);
  for (const [search, found] of [
    ["Baljakin,A.", ["Baljakin,A."]],
    ["baljakin, a., sijbrands,ton", ["Baljakin,A.", "Sijbrands, Ton"]],
    ["ndjó,tsji", ["Ndjofang,J.-M.", "Tsjizjov,A."]],
  ]) {
    await page.getByLabel("Search names").fill(search);
    await expect
      .poll(async () => (await page.locator(".rival").allTextContents()).toSorted())
      .toEqual(found);
  }
});

test("an explanation links to its games, survives Back, and follows a run that was extended unseen", async (context) => {
  const space = workspace();
  space.write("flawed.mjs", readFileSync(new URL("../support/flawed-engine.js", import.meta.url)));
  space.write("engines/flawed.toml", 'protocol = "module"\nmodule = "../flawed.mjs"\n');
  await space.succeed(
    "match flawed:name=sound flawed:belowPieces=17,name=weak --book ballot --pairs 50 --max-moves 100 --seed 1 --concurrency 1",
  );
  const { findings, pairings } = await space.json("explain");
  const site = await ownSite(space);
  const page = await openPage(context, `${site}#/runs/1`, PHONE);
  const [number] = findings[0].games;
  await page
    .locator(".findings li")
    .first()
    .getByRole("link", { name: `Game ${number}`, exact: true })
    .click();
  await page.waitForURL(new RegExp(`#/games/1/0/${number}\\b`));
  await page.goBack();

  await page.getByText("The figures behind this").click();
  const point = page
    .locator(".explained a", { hasText: pairings[0].turningPoints[0].move })
    .first();
  await point.scrollIntoViewIfNeeded();
  const top = async () => Math.round((await point.boundingBox()).y);
  const before = await top();
  await point.click();
  await page.locator(`[data-fen="${pairings[0].turningPoints[0].fen}"]`).waitFor();
  await page.goBack();
  await expect.poll(top).toBe(before);

  const ratings = await openPage(context, `${site}#/ratings`);
  await ratings.getByText("From 100 games").waitFor();
  const hide = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  for (const tab of [page, ratings]) await tab.evaluate(hide, true);
  await space.succeed("resume 1 --pairs 60 --concurrency 1");
  const [extended] = (await space.json("explain")).findings;
  expect(extended.text).not.toBe(findings[0].text);
  for (const tab of [page, ratings]) await tab.evaluate(hide, false);
  await page.getByText(extended.text).waitFor();
  await ratings.getByText("From 120 games").waitFor();
});
