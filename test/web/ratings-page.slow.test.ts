import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { engineOf } from "../../src/web/ratings/versions.js";
import { button, ownSite, PHONE, sharedBrowser, warns } from "../support/browser.js";
import { stagedMatch } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

const cellsOf = (page, table) =>
  page
    .locator(`${table} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
const LIST = ".scrolls table:not(.chances)";

async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

test.for([
  [
    "net",
    ["net", "net@1a2b3c4d", "net:commit=patch", "net-7", "net_v1.2", "net 3", "net2:depth=4"],
  ],
  ["dev", ["dev", "dev2"]],
  ["v", ["v1", "v10"]],
])("the versions of %s are known by their names", ([engine, names]) => {
  expect([...new Set(names.map(engineOf))]).toEqual([engine]);
});

test("groups are joined by identity, and the page gives ratings, chances and versions in their order", async (context) => {
  const space = workspace();
  const { db } = space;
  // The run numbers are not in the order of the dates, as after a merge.
  const [march, may] = ["2031-03-07T12:00:00.000Z", "2031-05-09T12:00:00.000Z"];
  await stagedMatch(db, ["dev=new", "v2=old"], { wins: 12, losses: 8, started: may });
  await stagedMatch(db, ["dev=old", "<b>v1=first"], { wins: 22, losses: 2, started: march });
  const stored = readFileSync(db);

  const page = await openPage(context, await ownSite(space));
  await page.getByRole("link", { name: "Ratings" }).click();
  await page.getByText("= dev@old", { exact: true }).waitFor();
  await page.getByRole("combobox", { name: /^Players by/ }).selectOption("name");
  await page.getByText("Groups 1 and 2 are linked").waitFor();
  await button(page, "join them").click();
  await page.getByText("= dev@old", { exact: true }).waitFor();
  await page.getByRole("combobox", { name: /^Anchor/ }).selectOption("<b>v1");
  await enter(page, "Anchor's Elo", "2000");
  await page.getByText("relative to <b>v1 at 2000").waitFor();
  await button(page, "v2").click();
  await page.reload();
  await page.getByText("Stronger than v2").waitFor();

  // 75% is 190.85 Elo. Its pairs vary by 7, so its error is √7 / 7.5 × 173.72 = 61.28 Elo.
  // 55% is 34.86 Elo, with an error of √9.8 / 9.9 × 173.72 = 54.93: a chance of 73.7%. From the
  // margins against the anchor it would seem to be 63%. Only 9 pairs of the anchor's are unusual.
  expect(await cellsOf(page, LIST)).toEqual([
    ["1", "dev@new", "2225.7", "±161.3?", "40", "55.0%", "73.7%"],
    ["2", "v2 = dev@old", "2190.8", "±120.1?", "80", "60.0%", "-"],
    ["3", "<b>v1", "2000.0", "-", "40", "25.0%", "0.1%?"],
  ]);
  expect(await cellsOf(page, ".chances")).toEqual([
    ["1 dev@new", "", "74", ">99?"],
    ["2 v2", "26", "", ">99?"],
    ["3 <b>v1", "<1?", "<1?", ""],
  ]);

  const plot = page.locator("figure", { hasText: "Elo of v2 to dev@new" });
  await plot.getByText(/^dev@new, 2031-05-/).waitFor();
  await plot.locator(".u-over").hover({ position: { x: 2, y: 20 } });
  await plot.getByText(/^v2, 2031-03-/).waitFor();
  for (const figure of ["2,190.8", "2,070.7", "2,311"]) await plot.getByText(figure).waitFor();

  await enter(page, "Fewest games", "many");
  await warns(page, "expected a whole number");
  await enter(page, "Fewest games", "41");
  await page.getByText("Not listed: 1 player").waitFor();
  expect(readFileSync(db).equals(stored)).toBe(true);
});

test("each checkbox of the settings stays beside its own label", async (context) => {
  const page = await openPage(context, "#/ratings");
  await page.getByText("Which games").click();
  const overflowing = await page
    .getByRole("group", { name: "Also rate" })
    .locator("label")
    .evaluateAll((labels) => labels.map((label) => label.scrollWidth > label.clientWidth));
  expect(overflowing).toEqual([false, false, false, false, false]);
});

test("on a phone, any few of hundreds of players can be compared", async (context) => {
  const space = workspace();
  // Each scores 75% against the next.
  const games = Array.from({ length: 299 }, (_, n) =>
    ["2-0", "1-1"].map(
      (result) => `[Round "${result}"] [White "p${n}."] [Black "p${n + 1}."] 32-28 ${result}\n`,
    ),
  );
  space.write("club.pdn", games.flat().join(""));
  await space.succeed("import club.pdn");
  const page = await openPage(context, `${await ownSite(space)}#/ratings`, PHONE);
  await button(page, "Next").click();
  await page.getByText("21 to 40 of 300").waitFor();
  expect((await cellsOf(page, ".chances")).map((row) => [row[0], row.length])).toEqual(
    Array.from({ length: 20 }, (_, n) => [`${n + 21} p${n + 20}.`, 21]),
  );
  await button(page, "p21.").click();
  await page.getByText("Stronger than p21.").waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.getByLabel("Search names").fill("P299, p295.,p294.");
  await button(page, "p299.").waitFor();
  // The least error of one link is √(3/16) / (3/8) × 173.72 = 200.6 Elo, so that n links are
  // 0.9514 × √n errors: 82.9% for one, 97.1% for four and 98.3% for five.
  expect(await cellsOf(page, ".chances")).toEqual([
    ["295 p294.", "", "83?", "98?"],
    ["296 p295.", "17?", "", "97?"],
    ["300 p299.", "2?", "3?", ""],
  ]);
});
